// SPDX-License-Identifier: GPL-2.0

#include "event_parser.hpp"

#include "failure.hpp"
#include "parse/times.hpp"
#include "print/json.hpp"
#include "print/values.hpp"
#include "record/lines.hpp"

#include <simdjson.h>

#include <charconv>
#include <cmath>
#include <cstring>

namespace restrack::history {
namespace {

using cli::fail;
using cli::Style;
using Element = simdjson::dom::element;

constexpr Time second = 1'000'000'000;
/// The year 2100. Later times would overflow the sums that are made of them.
constexpr std::uint64_t latest_time = 4'102'444'800 * second;

std::optional<std::uint64_t> number_in(std::string_view text, int base = 10) {
    std::uint64_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// Most texts are a few letters, for which calling memcmp() takes longer than comparing.
bool is_same(std::string_view one, std::string_view other) {
    const std::size_t size = one.size();
    const auto ends_agree = [&]<class Word>(Word) {
        const auto word = [](const char* at) {
            Word value;
            std::memcpy(&value, at, sizeof(value));
            return value;
        };
        const std::size_t last = size - sizeof(Word);
        return word(one.data()) == word(other.data()) && word(&one[last]) == word(&other[last]);
    };
    if (size != other.size() || size < 2 || size > 16)
        return one == other;
    return size >= 8   ? ends_agree(std::uint64_t{})
           : size >= 4 ? ends_agree(std::uint32_t{})
                       : ends_agree(std::uint16_t{});
}

/// A name, or the number that stands for one that its writer didn't know.
std::optional<std::uint64_t> value_named(const EnumInfo& names, std::string_view text) {
    for (const EnumEntry& entry : names.entries)
        if (is_same(entry.name, text))
            return entry.value;
    return text.starts_with("0x") ? number_in(text.substr(2), 16) : number_in(text);
}

/// A key of the JSON, with what has been learnt of the events that have it.
struct Key {
    const Column* column;
    Style style;
    const Column* port;
    std::string_view label = column->label;
    bool is_plain_number = style == Style::decimal && column->field != field::seq;
    Key* namesake = nullptr;    ///< Another kind of object's field with this label.
    std::array<Key*, 2> next{}; ///< The keys that followed lately, and most likely will again.
    std::string last_text{};
    std::optional<std::uint64_t> last_value{};
};

} // namespace

class EventParser::Implementation {
public:
    explicit Implementation(Writer& writer) : writer_(writer) {
        const std::span<const Column> columns = describe(Kind::event).columns;
        for (const Column& column : columns) {
            Key& key = keys_.emplace_back(
                Key{&column, cli::style_of(column), cli::port_of(column, columns)});
            const auto [first, is_new] = by_label_.try_emplace(column.label, &key);
            if (!is_new)
                key.namesake = std::exchange(first->second->namesake, &key);
            if (column.field == field::qp_type)
                by_label_["qp-type"] = &keys_.emplace_back(key);
        }
        if (parser_.allocate(longest_event, deepest_nesting) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    bool add(std::string_view json, Source& source) {
        simdjson::dom::object object;
        if (!parse(json, object))
            return false;

        Event event;
        Key* previous = &keys_.front();
        for (const auto [name, element] : object) {
            Key* const key = key_after(*previous, name);
            if (const auto value = key ? usual_value(*key, element) : std::nullopt)
                event.values.set(key->column->field, *value);
            else if (!key || !take_field(*key, element, event))
                take_other(name, element, event, key && key->is_plain_number && !key->namesake);
            previous = key ? key : previous;
        }
        store(event, source);
        return true;
    }

private:
    struct Event {
        Values values;
        std::optional<std::uint64_t> seq, time;
        std::optional<LineKind> kind;
        std::optional<cli::Cursor> cursor;
        std::string others;
    };

    /// The short way, for a number or for the same text as last time.
    static std::optional<std::uint64_t> usual_value(const Key& key, Element element) {
        if (key.is_plain_number)
            return element.is_uint64() ? std::optional(element.get_uint64().value_unsafe())
                                       : std::nullopt;
        return !key.port && element.is_string() &&
                       is_same(key.last_text, element.get_string().value_unsafe())
                   ? key.last_value
                   : std::nullopt;
    }

    Key* key_after(Key& previous, std::string_view name) {
        for (Key* const key : previous.next)
            if (key && is_same(key->label, name))
                return key;
        const auto found = by_label_.find(name);
        previous.next = {found == by_label_.end() ? nullptr : found->second, previous.next[0]};
        return previous.next[0];
    }

    bool parse(std::string_view json, simdjson::dom::object& object) {
        // jq rounds the length of an MR that covers all memory to this, which no integer holds.
        constexpr std::string_view rounded = ":18446744073709552000";
        const auto error = parser_.parse(json.data(), json.size()).get(object);
        if (error == simdjson::DEPTH_ERROR)
            fail("nested too deeply: the limit is {} levels", deepest_nesting);
        const std::size_t at = error == simdjson::NUMBER_ERROR ? json.find(rounded) : json.npos;
        if (at == json.npos)
            return error == simdjson::SUCCESS;
        std::string mended(json);
        mended.replace(at, rounded.size(), ":18446744073709551615");
        return parser_.parse(mended).get(object) == simdjson::SUCCESS;
    }

    /// False if the value isn't one that the field has in this release.
    bool take_field(Key& key, Element element, Event& event) {
        const FieldId field = key.column->field;
        std::string_view text;
        const bool is_text = element.get(text) == simdjson::SUCCESS;
        if (field == field::cursor)
            return (event.cursor = cli::Cursor::parse(text)).has_value();
        if (field == field::event && (text == "listed" || text == "recording")) {
            event.kind = text == "listed" ? LineKind::listed : LineKind::mark;
            return true;
        }
        if (is_text && key.port)
            text = take_port(key.port->field, text, event.values);

        const std::optional<std::uint64_t> value =
            is_text ? value_of_text(key, text) : value_of_other(key, element);
        if (!value)
            return key.namesake && take_field(*key.namesake, element, event);
        if (field == field::seq)
            event.seq = value;
        else if (field == field::time)
            event.time = value;
        else if (*value != 0 || key.style != Style::flag)
            event.values.set(field, *value);
        return true;
    }

    /// Such an address always ends with its port, even one of IPv6.
    static std::string_view take_port(FieldId port, std::string_view text, Values& values) {
        const std::size_t colon = text.rfind(':');
        const auto number = colon == text.npos ? std::nullopt : number_in(text.substr(colon + 1));
        if (!number)
            return text;
        values.set(port, *number);
        return text.substr(0, colon);
    }

    std::optional<std::uint64_t> value_of_text(Key& key, std::string_view text) {
        if (key.style == Style::timestamp)
            return time_in(text);
        key.last_text = text;
        switch (key.style) {
        case Style::text:
            return key.last_value = writer_.intern(text);
        case Style::address:
            return key.last_value = address_in(text);
        case Style::choice:
            return key.last_value = value_named(*key.column->names, text);
        default:
            return key.last_value = key.style == Style::hex ? number_in(text, 16) : std::nullopt;
        }
    }

    static std::optional<std::uint64_t> value_of_other(const Key& key, Element element) {
        std::uint64_t number = 0;
        double seconds = 0;
        bool is_set = false;
        simdjson::dom::array names;
        if (key.style == Style::decimal && element.get(number) == simdjson::SUCCESS)
            return number;
        if (key.style == Style::duration && element.get(seconds) == simdjson::SUCCESS &&
            seconds >= 0 && seconds * second < static_cast<double>(latest_time))
            return std::llround(seconds * 1000) * (second / 1000);
        if ((key.style == Style::flag || key.style == Style::boolean) &&
            element.get(is_set) == simdjson::SUCCESS)
            return is_set;
        if (key.style != Style::flags || element.get(names) != simdjson::SUCCESS)
            return std::nullopt;
        for (const Element name : names) {
            std::string_view text;
            const auto bits = name.get(text) == simdjson::SUCCESS
                                  ? value_named(*key.column->names, text)
                                  : std::nullopt;
            if (!bits)
                return std::nullopt;
            number |= *bits;
        }
        return number;
    }

    std::optional<std::uint64_t> address_in(std::string_view text) {
        const auto [known, is_new] = addresses_.try_emplace(writer_.intern(text));
        if (is_new)
            if (const std::optional<Address> address = Address::parse(text))
                known->second = writer_.intern(address->to_string());
        return known->second;
    }

    /// The calendar is slow, and most times are in the minute of the one before.
    std::optional<std::uint64_t> time_in(std::string_view text) try {
        constexpr std::size_t minute_size = sizeof("2025-03-09T14:05:") - 1;
        const bool is_usual = text.size() == sizeof("2025-03-09T14:05:07.250000Z") - 1 &&
                              text.back() == 'Z' && text[minute_size + 2] == '.';
        const auto seconds = is_usual ? number_in(text.substr(minute_size, 2)) : std::nullopt;
        const auto micros = is_usual ? number_in(text.substr(minute_size + 3, 6)) : std::nullopt;
        if (!seconds || !micros)
            return within_reach(cli::parse_time(text).min);
        if (const std::string_view minute = text.substr(0, minute_size); minute != minute_) {
            minute_start_ = cli::parse_time(std::string(minute) + "00Z").min;
            minute_ = minute;
        }
        return within_reach(minute_start_ + *seconds * second + *micros * 1000);
    } catch (const cli::Failure&) {
        return std::nullopt;
    }

    static std::optional<std::uint64_t> within_reach(std::uint64_t time) {
        return time < latest_time ? std::optional(time) : std::nullopt;
    }

    static void take_other(std::string_view name, Element element, Event& event, bool is_number) {
        std::string_view text;
        std::uint64_t format = 0;
        const bool is_text = element.get(text) == simdjson::SUCCESS;
        if (name == "after" && is_text) {
            event.cursor = cli::Cursor::parse(text);
        } else if (const auto worth = name == "kept" ? cli::find_worth(text) : std::nullopt) {
            event.values.set(kept_worth, static_cast<std::uint64_t>(*worth));
        } else if (name == "format" && element.get(format) == simdjson::SUCCESS) {
            if (format > cli::recording_format)
                fail("it has format {}, which needs a newer restrack", format);
        } else if (is_number || name == "seq" || name == "time" || name == "cursor") {
            fail("its {} can't be {:.40}", name, simdjson::minify(element));
        } else {
            // A later release may have kinds of event that mean nothing here.
            if (name == "event" && is_text)
                event.kind = LineKind::event;
            event.others += event.others.empty() ? "" : ",";
            put_member(event.others, name, element);
        }
    }

    /// In the tool's own way, which is safe for a terminal.
    static void put_member(std::string& members, std::string_view name, Element element) {
        cli::Output out([&members](std::string_view text) { members += text; });
        cli::Json json(out, false);
        json.put_quoted(name);
        out.put(':');
        put_element(json, element);
        out.flush();
    }

    static void put_element(cli::Json& json, Element element) {
        if (element.is_string()) {
            json.string(element.get_string().value_unsafe());
        } else if (simdjson::dom::array items; element.get(items) == simdjson::SUCCESS) {
            json.begin_array();
            for (const Element item : items)
                put_element(json, item);
            json.end_array();
        } else if (simdjson::dom::object inner; element.get(inner) == simdjson::SUCCESS) {
            json.begin_object();
            for (const auto [name, value] : inner) {
                json.key(name);
                put_element(json, value);
            }
            json.end_object();
        } else {
            json.raw().put(simdjson::minify(element));
        }
    }

    void store(Event& event, Source& source) {
        Values& values = event.values;
        if (values.has(field::event))
            event.kind =
                values.get(field::event) == EventType::lost ? LineKind::lost : LineKind::event;
        if (!event.kind)
            fail("this is no event of restrack's: it has no 'event'");
        const bool is_event = *event.kind <= LineKind::event;
        if (!event.time || (is_event ? !event.seq : !event.cursor))
            fail("the event has no '{}'", !event.time ? "time" : is_event ? "seq" : "after");

        // JSON tells a kernel consumer only by its having no pid.
        if (values.has(field::comm) && !values.has(field::pid))
            values.set(field::kernel, 1);
        if (!event.others.empty())
            values.set(other_members, writer_.intern(event.others));
        if (event.cursor && is_event)
            values.set(field::cursor, event.cursor->seq);
        const std::uint64_t seq = is_event ? *event.seq : event.cursor->seq;
        const auto time = static_cast<Time>(*event.time);
        const TextId host = values.has(field::host) ? values.narrow(field::host) : source.host;
        if (event.cursor && event.cursor->load != load_) {
            load_ = event.cursor->load;
            log_ = writer_.find_log(load_, true, host);
        }
        writer_.add(event.cursor ? log_ : log_without_cursor(source, *event.kind, seq, time, host),
                    *event.kind, seq, time, values);
    }

    /// A seq that comes again with another time is of the next load.
    LogId log_without_cursor(Source& source, LineKind kind, std::uint64_t seq, Time time,
                             TextId host) {
        const bool is_reload =
            kind == LineKind::event && source.times.try_emplace(seq, time).first->second != time;
        if (is_reload) {
            source.times = {{seq, time}};
            ++source.loads;
        }
        if (std::exchange(source.host_of_log, host) != host || is_reload || source.log == none)
            source.log = writer_.find_log(fmt::format("{} {} {}", source.name, host, source.loads),
                                          false, host);
        return source.log;
    }

    Writer& writer_;
    simdjson::dom::parser parser_;
    std::deque<Key> keys_;
    std::unordered_map<std::string_view, Key*> by_label_;
    std::unordered_map<TextId, std::optional<std::uint64_t>> addresses_;

    std::string minute_, load_;
    std::uint64_t minute_start_ = 0;
    LogId log_ = none;
};

EventParser::EventParser(Writer& writer)
    : implementation_(std::make_unique<Implementation>(writer)) {}

EventParser::~EventParser() = default;

bool EventParser::add(std::string_view json, Source& source) {
    return implementation_->add(json, source);
}

} // namespace restrack::history
