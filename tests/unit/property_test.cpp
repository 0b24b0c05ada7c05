// SPDX-License-Identifier: GPL-2.0

// Seeded, so that a failure repeats. The seed is in its report.

#include "catch.hpp"
#include "fake_kernel.hpp"
#include "output_checks.hpp"
#include "parse/filters.hpp"
#include "parse/numbers.hpp"
#include "print/escape.hpp"
#include "print/values.hpp"
#include "request.hpp"

#include <map>
#include <random>
#include <set>

using namespace restrack;
using namespace fake;

namespace {

constexpr unsigned rounds = 300;

struct Value {
    std::uint64_t number = 0;
    std::string bytes;
    std::vector<std::uint32_t> list;

    bool operator==(const Value&) const = default;
};

using Fields = std::map<std::uint16_t, Value>;

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }

    /// As likely to be short as long.
    std::uint64_t number() {
        const std::size_t shift = below(64);
        return engine_() >> shift;
    }

    std::string bytes(std::size_t size) {
        std::string result;
        while (result.size() < size)
            result += static_cast<char>(1 + below(255));
        return result;
    }

    std::string name() {
        static const char* const pieces[] = {"job", "\"", "\\", "\n", "\x1b[1m", "é", "日", "😀"};
        std::string result;
        for (std::size_t count = below(6); count > 0; --count)
            result += below(3) == 0 ? bytes(2) : pieces[below(std::size(pieces))];
        return result;
    }

private:
    std::mt19937_64 engine_;
};

Value add_value(Random& random, const Column& column, Attributes& row) {
    Value value;
    switch (column.type) {
    case Type::flag:
        value.number = 1;
        row.flag(column.field);
        break;
    case Type::u32:
        value.number = static_cast<std::uint32_t>(random.number());
        row.u32(column.field, value.number);
        break;
    case Type::u64:
        row.u64(column.field, value.number = random.number());
        break;
    case Type::text:
        row.text(column.field, value.bytes = random.name());
        break;
    case Type::address:
        row.raw(column.field, value.bytes = random.bytes(random.below(2) == 0 ? 4 : 16));
        break;
    case Type::list:
        value.list.resize(1 + random.below(5));
        for (std::uint32_t& member : value.list)
            row.u32(column.field, member = random.below(8));
    }
    return value;
}

/// Rows of any kind with any of their fields, among unknown attributes, in any datagrams.
struct RandomRow {
    const KindInfo* kind;
    std::vector<Fields> rows;
    std::vector<std::string> reply{""};

    explicit RandomRow(unsigned seed) : kind(&kinds()[seed % kinds().size()]) {
        Random random(seed);
        rows.resize(random.below(6));
        for (Fields& fields : rows) {
            Attributes row;
            // An event has one object, so it has only one of the fields that share a label.
            std::set<std::string_view> labels;
            for (const Column& column : kind->columns) {
                if (random.below(3) != 0 && labels.insert(column.label).second)
                    fields[column.field.id] = add_value(random, column, row);
                if (random.below(8) == 0)
                    row.raw({10'000}, random.bytes(random.below(9)));
            }
            reply.back() += message(row);
            if (random.below(2) == 0)
                reply.emplace_back();
        }
        reply.back() += done();
    }
};

Fields fields_of(const Row& row) {
    Fields fields;
    for (const Column& column : row.kind().columns) {
        if (!row.has(column.field))
            continue;
        Value& value = fields[column.field.id];
        value.number = row.number(column.field);
        if (column.type == Type::list)
            value.list.assign(row.list(column.field).begin(), row.list(column.field).end());
        else
            value.bytes = row.text(column.field);
    }
    return fields;
}

} // namespace

TEST_CASE("rows decode to what was encoded") {
    for (unsigned seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        const RandomRow sample(seed);
        std::vector<Fields> decoded;
        for (const Row& row : listing(sample.kind->kind, sample.reply))
            decoded.push_back(fields_of(row));
        REQUIRE(decoded == sample.rows);
    }
}

TEST_CASE("one row is one line of safe text") {
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const RandomRow sample(seed);
        const std::string text = printed(sample.kind->kind, sample.reply);
        CAPTURE(seed, text);
        REQUIRE(count_lines(text) == sample.rows.size());
        REQUIRE(is_safe_text(text));
    }
}

TEST_CASE("a row that repeats parts of the one before is printed as it is alone") {
    static const char* const names[] = {"",
                                        "a",
                                        "b",
                                        "abc",
                                        "axc",
                                        "abcdefg",
                                        "abcxefg",
                                        "\"\n",
                                        "abcdefghijklmnop",
                                        "xbcdefghijklmnop",
                                        "abcdefghijklmnox",
                                        "abcdefgh",
                                        "abcdefgx",
                                        "abcdefgh-ijklmnop",
                                        "abcdefghxijklmnop"};
    for (unsigned seed = 0; seed < rounds; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const KindInfo& kind = describe(seed % 2 == 0 ? Kind::mr : Kind::qp);
        std::vector<std::size_t> choices(kind.columns.size());
        std::string reply;
        std::string text;
        std::string json;
        for (unsigned count = 0; count < 30; ++count) {
            Attributes row;
            for (std::size_t i = 0; i < choices.size(); ++i) {
                const Column& column = kind.columns[i];
                if (random.below(count == 0 ? 1 : 2 * choices.size()) == 0 ||
                    (column.type == Type::text && random.below(3) == 0))
                    choices[i] = random.below(std::size(names) + 1);
                Random same_again(choices[i]);
                if (choices[i] < std::size(names) && column.type == Type::text)
                    row.text(column.field, names[choices[i]]);
                else if (choices[i] % 3 != 1 && column.type != Type::text)
                    add_value(same_again, column, row);
            }
            reply += message(row);
            text += printed(kind.kind, {message(row) + done()});
            const std::string alone = printed(kind.kind, {message(row) + done()}, json_options());
            json += (count == 0 ? '[' : ',') + alone.substr(1, alone.size() - 3);
        }
        REQUIRE(printed(kind.kind, {reply + done()}) == text);
        REQUIRE(printed(kind.kind, {reply + done()}, json_options()) == json + "]\n");
    }
}

TEST_CASE("JSON parses, is safe text, and holds the rows' values") {
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const RandomRow sample(seed);
        const std::string text = printed(sample.kind->kind, sample.reply, json_options());
        CAPTURE(seed, text);
        const rapidjson::Document json = parse_json(text);
        REQUIRE((!json.HasParseError() && json.Size() == sample.rows.size()));
        REQUIRE(is_safe_text(text));
        REQUIRE((parse_json(printed(sample.kind->kind, sample.reply, json_options(true))) == json));

        for (rapidjson::SizeType i = 0; i < json.Size(); ++i) {
            for (const auto& [id, value] : sample.rows[i]) {
                const Column& column = *sample.kind->find({id});
                const std::string key(column.label);
                if (cli::style_of(column) == cli::Style::text)
                    REQUIRE(member(json[i], key).GetString() == cli::as_utf8(value.bytes));
                if (cli::style_of(column) == cli::Style::decimal && !column.is(Column::folded))
                    REQUIRE(member(json[i], key).GetUint64() == value.number);
            }
        }
    }
}

TEST_CASE("an age as shown is a filter that matches it") {
    for (unsigned seed = 0; seed < rounds; ++seed) {
        const std::uint64_t age = Random(seed).number();
        const Range range = cli::parse_duration_range(cli::duration_text(age));
        CAPTURE(seed, age);
        REQUIRE((range.min <= age && age <= range.max));
    }
}

TEST_CASE("ranges reach the request as they were written") {
    for (unsigned seed = 0; seed < rounds; ++seed) {
        Random random(seed);
        std::string text;
        std::vector<std::uint64_t> written;
        for (std::size_t count = 1 + random.below(20); count > 0; --count) {
            const auto [low, high] = std::minmax({random.number(), random.number()});
            text += std::to_string(low) + '-' + std::to_string(high) + (count > 1 ? "," : "");
            written.insert(written.end(), {low, high});
        }
        const std::string_view pair[] = {"mrlen", text};
        cli::Words words(pair);
        Query query(Kind::mr);
        parse_filters(words, query);

        std::vector<std::uint64_t> sent;
        const auto each = [](detail::Bytes bytes, unsigned wanted, auto visit) {
            detail::for_each_attribute(bytes, [&](unsigned id, detail::Bytes payload) {
                if (id == wanted)
                    visit(payload);
            });
        };
        const detail::Message message = detail::Request::of(query).encode();
        each(message.attributes(), RESTRACK_A_FILTER, [&](detail::Bytes filter) {
            each(filter, RESTRACK_A_FILTER_RANGE, [&](detail::Bytes range) {
                for (const unsigned bound : {RESTRACK_A_RANGE_MIN, RESTRACK_A_RANGE_MAX})
                    each(range, bound, [&](detail::Bytes number) {
                        sent.push_back(detail::load<std::uint64_t>(number.data()));
                    });
            });
        });
        CAPTURE(seed, text);
        REQUIRE(sent == written);
    }
}
