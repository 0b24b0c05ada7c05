// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>
#include <restrack/record.hpp>

#include <memory>

namespace restrack {

namespace detail {
class RowCopy;
}

/// A row to keep: it owns its values, and is read like a Row.
///
///     std::vector<OwnedRow> qps;
///     for (const Row& qp : list(Query(Kind::qp)))
///         qps.emplace_back(qp);
///
/// It never changes, so copies share the values and any thread may read them. Texts and lists
/// that are read from it last as long as any copy does.
class RESTRACK_EXPORT OwnedRow {
public:
    explicit OwnedRow(const Row& row);
    /// There is no separate move, so a row that was moved from keeps its values.
    OwnedRow(const OwnedRow& other) noexcept;
    OwnedRow& operator=(const OwnedRow& other) noexcept;
    ~OwnedRow();

    [[nodiscard]] const KindInfo& kind() const noexcept;

    /// As in Record.
    [[nodiscard]] bool has(FieldId field) const noexcept;
    [[nodiscard]] std::uint64_t number(FieldId field) const noexcept;
    [[nodiscard]] std::string_view text(FieldId field) const noexcept;
    [[nodiscard]] Address address(FieldId field) const noexcept;
    [[nodiscard]] std::span<const std::uint32_t> list(FieldId field) const noexcept;

    /// As Row::get().
    template <class T>
    [[nodiscard]] std::optional<T> get(Field<T> field) const noexcept {
        return detail::typed_value<T>(*this, field);
    }

    /// For functions that take a Row: `driver_fields(*kept.as_row())`. Each call builds a new
    /// one, of a few kilobytes.
    [[nodiscard]] std::shared_ptr<const Row> as_row() const;

private:
    std::shared_ptr<const detail::RowCopy> copy_;
};

} // namespace restrack
