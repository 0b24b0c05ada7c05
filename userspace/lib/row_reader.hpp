// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "decoder.hpp"
#include "names/namer.hpp"
#include "reply.hpp"
#include "request.hpp"

#include <restrack.h>

#include <utility>

namespace restrack::detail {

constexpr FieldId driver_data{RESTRACK_A_DRIVER_DATA};

/// The attributes that a row's driver wrote, in NLDEV's numbering.
inline Bytes driver_data_of(const Row& row) noexcept {
    return std::as_bytes(std::span(row.text(driver_data)));
}

/// How a reader names its rows, and chooses among them by those names.
struct Naming {
    std::shared_ptr<Namer> namer = std::make_shared<Namer>();
    std::vector<Filter> filters{};
    bool drops_details = false; ///< They were sent only for the filters.

    static Naming of(const Request& request) {
        Naming naming{.filters = request.name_filters()};
        naming.drops_details = !naming.filters.empty() && !request.detail;
        return naming;
    }
};

/// Makes whole rows of a reply, joining those whose list takes several messages.
class RowReader {
public:
    RowReader(const KindInfo& kind, std::unique_ptr<Source> source, Naming naming = {})
        : reply_(std::move(source)), decoder_(kind.columns), row_(kind),
          naming_(std::move(naming)) {
        decoder_.expect(more, Type::flag);
        decoder_.expect(driver_data, Decoder::opaque);
        decoder_.expect(resume_at, Type::u64);
        decoder_.expect(lost_until, Type::u64);
    }

    /// Null after the last row.
    const Row* next() {
        bool goes_on = false;
        Identity unfinished{};
        decoder_.clear_lists();
        while (const auto message = reply_.next()) {
            decoder_.decode(*message, row_);
            if (row_.has(resume_at)) {
                next_seq_ = row_.number(resume_at);
                whole_since_ = row_.get(lost_until);
                continue;
            }
            if (goes_on && unfinished != identity()) {
                // That object went while it was being sent, so its members are not this row's.
                decoder_.clear_lists();
                decoder_.decode(*message, row_);
            }
            goes_on = row_.has(more);
            if (goes_on)
                unfinished = identity();
            else if (name_and_choose())
                return &row_;
            else
                decoder_.clear_lists();
        }
        return nullptr;
    }

    [[nodiscard]] std::optional<std::uint64_t> next_seq() const noexcept { return next_seq_; }
    [[nodiscard]] std::optional<Timestamp> whole_since() const noexcept { return whole_since_; }

private:
    using Identity = std::pair<std::uint64_t, std::uint64_t>;
    static constexpr FieldId more{RESTRACK_A_MORE};
    static constexpr FieldId resume_at{RESTRACK_A_NEXT_SEQ};
    static constexpr Field<Timestamp> lost_until{RESTRACK_A_WHOLE_SINCE};

    bool name_and_choose() {
        if (row_.has(field::cgroup))
            naming_.namer->name(row_, decoder_, started_);
        for (const Filter& filter : naming_.filters)
            if (!filter.holds_for(row_))
                return false;
        if (naming_.drops_details)
            for (const Column& column : row_.kind().columns)
                if (column.is(Column::detail))
                    decoder_.unset(column.field);
        return true;
    }

    [[nodiscard]] Identity identity() const noexcept {
        Identity identity{row_.number(field::dev_index), 0};
        for (const Column& column : row_.kind().columns)
            if (column.is(Column::id))
                identity.second = row_.number(column.field);
        return identity;
    }

    Reply reply_;
    Decoder decoder_;
    Row row_;
    Naming naming_;
    Timestamp started_ = std::chrono::system_clock::now();
    std::optional<std::uint64_t> next_seq_;
    std::optional<Timestamp> whole_since_;
};

} // namespace restrack::detail
