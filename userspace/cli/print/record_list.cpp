// SPDX-License-Identifier: GPL-2.0

#include "record_list.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view indented_line = "\n    ";

} // namespace

RecordList::RecordList(Output& out, const Options& options, const KindInfo& kind)
    : out_(out), is_json_(options.json), is_oneline_(options.oneline),
      folds_(options.pretty && !options.json && !options.oneline), json_(out, options.pretty),
      json_fields_(json_, kind.columns), text_fields_(out, kind, true) {}

void RecordList::begin_record() {
    if (is_json_)
        json_.begin_object();
}

void RecordList::end_record() {
    is_json_ ? json_.end_object() : out_.put('\n');
}

void RecordList::fold() {
    if (folds_)
        out_.put(indented_line);
}

void RecordList::put_escaped(std::string_view text) {
    if (!out_.put_if_plain(text))
        out_.put(for_terminal(text));
}

void RecordList::put_label(std::string_view name) {
    if (is_json_)
        return json_.key(name);
    put_escaped(name);
    out_.put(' ');
}

void RecordList::put_fields(const Record& record) {
    is_json_ ? json_fields_.print(record) : text_fields_.print(record);
}

void RecordList::put_port(const Port& port, bool with_index) {
    if (!is_json_)
        return put_text("link", port.device + '/' + std::to_string(port.number));
    if (with_index)
        put_number("ifindex", port.device_index);
    put_text("ifname", port.device);
    put_number("port", port.number);
}

void RecordList::put_text(std::string_view name, std::string_view text) {
    put_label(name);
    if (is_json_)
        return json_.string(text);
    put_escaped(text);
    out_.put(' ');
}

void RecordList::put_number(std::string_view name, std::uint64_t number, bool is_hex) {
    put_label(name);
    if (is_json_)
        return json_.number(number);
    if (is_hex) {
        out_.put("0x");
        out_.put_hex(number);
    } else {
        out_.put_number(number);
    }
    out_.put(' ');
}

void RecordList::put_signed(std::string_view name, std::int64_t number) {
    if (!is_json_)
        return put_text(name, std::to_string(number));
    put_label(name);
    json_.raw().put(std::to_string(number));
}

void RecordList::put_statistic(std::string_view name, std::uint64_t value) {
    fold();
    put_number(name, value);
}

void RecordList::put_names(std::string_view name, std::span<const std::string_view> names) {
    put_label(name);
    if (is_json_) {
        json_.begin_array();
        for (const std::string_view item : names)
            json_.string(item);
        return json_.end_array();
    }
    for (const std::string_view& item : names) {
        if (&item != names.data())
            out_.put(',');
        fold();
        put_escaped(item);
    }
}

void RecordList::put_bytes(std::string_view name, std::span<const std::byte> bytes) {
    put_label(name);
    if (is_json_) {
        json_.begin_array();
        for (const std::byte byte : bytes)
            json_.number(std::to_integer<unsigned>(byte));
        return json_.end_array();
    }
    for (const std::byte byte : bytes) {
        out_.put_hex(std::to_integer<unsigned>(byte) / 16);
        out_.put_hex(std::to_integer<unsigned>(byte) % 16);
    }
    out_.put(' ');
}

void RecordList::put_lqpns(std::span<const std::uint32_t> lqpns) {
    if (is_json_) {
        json_.key("lqpn");
        json_.begin_array();
        for (const std::uint32_t lqpn : lqpns)
            json_.number(lqpn);
        return json_.end_array();
    }
    if (!is_oneline_)
        out_.put(indented_line);
    out_.put("LQPN: <");
    for (const std::uint32_t& lqpn : lqpns) {
        if (&lqpn != lqpns.data())
            out_.put(',');
        out_.put_number(lqpn);
    }
    out_.put('>');
}

} // namespace restrack::cli
