// SPDX-License-Identifier: GPL-2.0

#include "filters.hpp"

#include "failure.hpp"
#include "names.hpp"
#include "numbers.hpp"
#include "print/values.hpp"
#include "times.hpp"

#include <algorithm>
#include <climits>
#include <vector>

namespace restrack::cli {
namespace {

using Items = std::vector<std::string_view>;

constexpr EnumEntry yes_no_entries[] = {{"no", 0}, {"yes", 1}};
constexpr EnumInfo yes_no{"yes-no", EnumStyle::boolean, yes_no_entries};

struct Keyword {
    std::string_view name;
    const Column* column; ///< Null for "link" and "dev".
};

/// An abbreviation means the first keyword that it fits. To agree with rdma, the order is: "link"
/// or "dev", whichever rdma takes for this kind, then the fields as shown, then the folded ones.
std::vector<Keyword> keywords_of(const KindInfo& kind) {
    const bool has_port = kind.find(field::port) != nullptr;
    std::vector<Keyword> keywords{{has_port ? "link" : "dev", nullptr}};
    for (const bool folded : {false, true})
        for (const Column& column : kind.columns)
            if (column.is(Column::folded) == folded)
                keywords.push_back({column.label, &column});
    keywords.push_back({has_port ? "dev" : "link", nullptr});
    // A cm_id's event shows as "qp-type" what a QP's shows as "type".
    if (kind.kind == Kind::event)
        keywords.push_back({"qp-type", kind.find(field::qp_type)});
    std::stable_partition(keywords.begin(), keywords.end(), [](const Keyword& keyword) {
        return !keyword.column || is_of_first_release(keyword.column->field);
    });
    return keywords;
}

std::string names_in(const EnumInfo& names) {
    return join_names(names.entries, [](const EnumEntry& entry) { return entry.name; });
}

/// A number is taken too, since that is how a value from a newer module is shown.
std::uint64_t parse_name(const EnumInfo& names, std::string_view text) {
    for (const EnumEntry& entry : names.entries)
        if (same_word(text, entry.name))
            return entry.value;
    if (names.style == EnumStyle::boolean || text[0] < '0' || text[0] > '9')
        fail("'{}' is not one of {}", text, names_in(names));
    return parse_number(text);
}

Range parse_item(const Column& column, std::string_view text) {
    if (const EnumInfo* names = column.type == Type::flag ? &yes_no : column.names) {
        const std::uint64_t value = parse_name(*names, text);
        return {value, value};
    }
    if (column.is(Column::timestamp))
        return parse_time_range(text);
    return column.is(Column::duration) ? parse_duration_range(text) : parse_range(text);
}

void add_flags(Query& query, const Column& column, const Items& items) {
    if (items.size() == 1 && same_word(items[0], "none")) {
        query.where_in(column.field, Range{0, 0});
        return;
    }
    std::uint64_t mask = 0;
    for (const std::string_view item : items)
        mask |= parse_name(*column.names, item);
    query.where_any_bit(column.field, mask);
}

Network parse_network(std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto address = Address::parse(text.substr(0, slash));
    if (!address)
        fail("'{}' is not an IPv4 or IPv6 address", text.substr(0, slash));
    const std::size_t all_bits = address->bytes().size() * CHAR_BIT;
    const std::uint64_t bits =
        slash == std::string_view::npos ? all_bits : parse_number(text.substr(slash + 1));
    if (bits > all_bits)
        fail("the prefix of '{}' is longer than the address's {} bits", text, all_bits);
    return {*address, static_cast<std::uint8_t>(bits)};
}

/// A module of the first release knows only whole addresses.
void add_addresses(Query& query, const Column& column, std::string_view value) {
    std::vector<Network> networks;
    std::vector<Address> addresses;
    for (const std::string_view item : split_list(value))
        addresses.push_back(networks.emplace_back(parse_network(item)).address);
    if (value.find('/') == std::string_view::npos)
        query.where_in(column.field, addresses);
    else
        query.where_in_networks(column.field, networks);
}

void add_ranges(Query& query, const Column& column, const Items& items) {
    std::vector<Range> ranges;
    for (const std::string_view item : items)
        ranges.push_back(parse_item(column, item));
    query.where_in(column.field, ranges);
}

void add_filter(Query& query, const Column& column, std::string_view value) try {
    switch (style_of(column)) {
    case Style::text:
        add_names(query, column, value);
        break;
    case Style::address:
        add_addresses(query, column, value);
        break;
    case Style::flags:
        add_flags(query, column, split_list(value));
        break;
    default:
        add_ranges(query, column, split_list(value));
    }
} catch (const Failure& failure) {
    fail("{}: {}", column.label, failure.what());
}

/// Whether the item is one of the column's names, or a number if the column has no names.
bool suits(const Column& column, std::string_view item) {
    if (!column.names)
        return item[0] >= '0' && item[0] <= '9';
    return std::ranges::any_of(column.names->entries,
                               [&](const EnumEntry& entry) { return same_word(item, entry.name); });
}

/// An event's "state" or "type" belongs to one of several kinds of object. The values tell which.
const Column& column_for(const KindInfo& kind, const Column& first, std::string_view value) {
    std::vector<const Column*> namesakes;
    for (const Column& column : kind.columns)
        if (column.label == first.label)
            namesakes.push_back(&column);
    if (namesakes.size() < 2)
        return first;

    const Items items = split_list(value);
    for (const Column* column : namesakes)
        if (std::ranges::all_of(items, [&](std::string_view item) { return suits(*column, item); }))
            return *column;
    fail("{}: '{}' must be names from one of these lists: {}", first.label, value,
         join_names(namesakes, [](const Column* c) {
             return '(' + (c->names ? names_in(*c->names) : "NUMBERS") + ')';
         }));
}

std::string syntax_of(const Column& column) {
    if (column.is(Column::timestamp))
        return "TIMES";
    if (column.names)
        return names_in(*column.names);
    switch (style_of(column)) {
    case Style::flag:
        return names_in(yes_no);
    case Style::text:
        return "NAMES";
    case Style::address:
        return "ADDRESSES";
    case Style::duration:
        return "DURATIONS";
    default:
        return "NUMBERS";
    }
}

} // namespace

Items split_list(const std::string_view text) {
    Items items;
    for (std::size_t start = 0; start <= text.size(); start += items.back().size() + 1) {
        items.push_back(text.substr(start, text.find(',', start) - start));
        if (items.back().empty())
            fail("a value is missing in '{}'", text);
    }
    return items;
}

Link parse_link(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::string_view device = text.substr(0, slash);
    const std::string_view port = slash == std::string_view::npos ? "" : text.substr(slash + 1);
    if (port.empty())
        return {device, std::nullopt};
    if (port == "-")
        return {device, 0};

    try {
        const std::uint64_t number = parse_number(port);
        if (number == 0)
            fail("ports start at 1, and '{}/-' means no port", device);
        if (number > std::numeric_limits<std::uint32_t>::max())
            fail("'{}' is too large", port);
        return {device, static_cast<std::uint32_t>(number)};
    } catch (const Failure& failure) {
        fail("bad port in '{}': {}", text, failure.what());
    }
}

std::optional<Link> parse_filters(Words& words, Query& query) {
    const std::vector<Keyword> keywords = keywords_of(query.kind());
    const auto name = [](const Keyword& keyword) { return keyword.name; };
    std::optional<Link> link;

    while (!words.empty()) {
        const bool negated = words.accept_whole("not");
        const std::string_view word = negated ? words.take_value("not") : words.take();
        const Keyword* keyword = find_keyword(word, keywords, name);
        if (!keyword && query.kind().kind == Kind::event)
            fail("unknown filter '{}': 'restrack log help' lists them", word);
        if (!keyword)
            fail("unknown filter '{}': {} has {}", word, query.kind().name,
                 join_names(keywords, name));

        const std::string_view value = words.take_value(keyword->name);
        if (keyword->column) {
            add_filter(query, column_for(query.kind(), *keyword->column, value), value);
        } else if (negated) {
            if (parse_link(value).port)
                fail("'not {} {}': 'not' takes a whole device, or 'port'", keyword->name, value);
            query.where(field::dev_name, parse_link(value).device);
        } else if (link) {
            fail("'{} {}': the device is given twice", keyword->name, value);
        } else {
            link = parse_link(value);
            link->port ? query.link(link->device, *link->port) : query.device(link->device);
        }
        if (negated)
            query.invert();
    }
    return link;
}

std::string filters_help(const KindInfo& kind) {
    std::string text;
    for (const Column& column : kind.columns) {
        // What the protocol says of requests is not about filters.
        const std::string_view doc = column.doc.substr(0, column.doc.find(" In a request"));
        text += fmt::format(
            "  {:<20}{}{}{}\n      {}\n", column.label, syntax_of(column),
            column.is(Column::detail) && !column.is(Column::folded) ? " (shown by -d)" : "",
            column.is(Column::admin) ? " (needs CAP_NET_ADMIN)" : "", doc);
    }
    return text;
}

} // namespace restrack::cli
