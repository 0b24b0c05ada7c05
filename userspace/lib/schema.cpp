// SPDX-License-Identifier: GPL-2.0

#include <restrack/error.hpp>
#include <restrack/schema.hpp>

#include <cerrno>

namespace restrack {

const KindInfo& describe(Kind kind) {
    for (const KindInfo& info : kinds())
        if (info.kind == kind)
            return info;
    throw Error(EINVAL, "librestrack doesn't know rows of kind " +
                            std::to_string(static_cast<std::uint32_t>(kind)));
}

std::string_view name_of(FieldId field, std::uint64_t value) noexcept {
    for (const KindInfo& kind : kinds())
        if (const Column* column = kind.find(field); column && column->names)
            return column->names->name_of(value);
    return {};
}

} // namespace restrack
