// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "wire.hpp"

#include <restrack/record.hpp>

#include <vector>

namespace restrack::detail {

/// Turns a message's attributes into a Record that points into them.
class Decoder {
public:
    /// The type of bytes that no column has. Record::text() reads them.
    static constexpr Type opaque{0xff};

    explicit Decoder(std::span<const Column> columns);

    /// Also decode an attribute that is not a column. All others are skipped.
    void expect(FieldId field, Type type);

    /// Replaces the record of the last call. Lists grow until clear_lists().
    /// @throws Error if a known attribute has the wrong size.
    void decode(Bytes attributes, Record& record);

    void clear_lists() noexcept {
        for (List& list : lists_)
            list.members.clear();
    }

private:
    struct List {
        unsigned id;
        std::vector<std::uint32_t> members;
    };

    void decode_rare(unsigned id, Bytes payload);

    std::vector<Slot> slots_; ///< Indexed by attribute.
    std::vector<List> lists_;
    std::uint64_t stamp_ = 0;
};

} // namespace restrack::detail
