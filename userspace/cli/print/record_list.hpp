// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "json_printer.hpp"
#include "options.hpp"
#include "text_printer.hpp"

#include <restrack/error.hpp>
#include <restrack/port.hpp>

namespace restrack::cli {

/// A list of records whose fields are not all in the schema, as lines of text or a JSON array.
class RecordList {
public:
    /// The kind says which fields put_fields() shows.
    RecordList(Output& out, const Options& options, const KindInfo& kind);

    /// Prints a record for each item, whose members put(item) adds. If the items fail, the array
    /// stays open, as in print_rows().
    template <class Items, class Put>
    void print(Items&& items, Put put) {
        if (is_json_)
            json_.begin_array();
        try {
            for (const auto& item : items) {
                begin_record();
                put(item);
                end_record();
            }
        } catch (const Error&) {
            out_.put(is_json_ ? "\n" : "");
            throw;
        }
        if (is_json_) {
            json_.end_array();
            out_.put('\n');
        }
    }

    void put_fields(const Record& record);

    /// rdma's JSON has the device's index in some records and not in others.
    void put_port(const Port& port, bool with_index);

    void put_text(std::string_view name, std::string_view text);
    void put_number(std::string_view name, std::uint64_t number, bool is_hex = false);
    void put_signed(std::string_view name, std::int64_t number);
    void put_statistic(std::string_view name, std::uint64_t value);
    void put_names(std::string_view name, std::span<const std::string_view> names);
    void put_bytes(std::string_view name, std::span<const std::byte> bytes);
    void put_lqpns(std::span<const std::uint32_t> lqpns);

    /// With -p, text goes on in an indented line.
    void fold();

private:
    void begin_record();
    void end_record();
    void put_label(std::string_view name);
    void put_escaped(std::string_view text);

    Output& out_;
    bool is_json_;
    bool is_oneline_;
    bool folds_;
    Json json_;
    JsonPrinter json_fields_;
    TextPrinter text_fields_;
};

} // namespace restrack::cli
