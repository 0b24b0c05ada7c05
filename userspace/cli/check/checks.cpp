// SPDX-License-Identifier: GPL-2.0

#include "checks.hpp"

#include "print/timestamp.hpp"

namespace restrack::cli {

Query CheckSettings::recent(EventType type) const {
    const std::uint64_t now = time_now();
    const Range time{.min = now - std::min<std::uint64_t>(now, since.count())};
    return Query(Kind::event).where(field::event, type).where_in(field::time, time);
}

std::string link_text(const Row& row) {
    const std::string device(row.text(field::dev_name));
    return row.has(field::port) ? device + '/' + std::to_string(row.number(field::port)) : device;
}

} // namespace restrack::cli
