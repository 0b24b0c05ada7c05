// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>
#include <restrack/record.hpp>

#include <memory>

namespace restrack {

/// Makes rows of values from elsewhere, such as a file, for code that takes a Row.
///
///     RowBuilder event(Kind::event);
///     event.set_text(field::comm, "train.py");
///     if (query.matches(event.row()))
///         ...
///
/// Setting a field that the kind lacks, or that has another type, throws Error (EINVAL).
class RESTRACK_EXPORT RowBuilder {
public:
    explicit RowBuilder(Kind kind);
    RowBuilder(const RowBuilder&) = delete;
    RowBuilder& operator=(const RowBuilder&) = delete;
    ~RowBuilder();

    /// Starts the next row.
    void clear() noexcept;

    /// A number, the value of an enum, or 1 for a flag.
    void set_number(FieldId field, std::uint64_t number);

    /// The text isn't copied, and must last as long as the row is used.
    void set_text(FieldId field, std::string_view text);

    void set_address(FieldId field, const Address& address);

    [[nodiscard]] const Row& row() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace restrack
