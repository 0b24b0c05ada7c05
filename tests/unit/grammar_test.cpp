// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "command.hpp"
#include "commands/resource.hpp"
#include "fake_kernel.hpp"
#include "parse/numbers.hpp"
#include "request.hpp"

using namespace restrack;
using namespace restrack::cli;
using detail::Request;
using Ranges = std::vector<Range>;

namespace {

constexpr std::uint64_t highest = Range().max;
constexpr std::uint64_t one_second = 1'000'000'000;

std::vector<std::string_view> split(std::string_view line) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at < line.size(); at += words.back().size() + 1)
        words.push_back(line.substr(at, line.find(' ', at) - at));
    return words;
}

Request shown(std::string_view line) {
    const auto list = split(line);
    Words words(list);
    return Request::of(parse_selection(words).query);
}

detail::Filter filter(std::string_view line) {
    return shown(line).filters.at(0);
}

std::string refusal(std::string_view line) {
    return message_of([&] { parse_command(Words(split(line)), {}); });
}

std::string help(std::string_view line, const Options& options = {}) {
    fake::Capture screen;
    parse_command(Words(split(line)), options)(screen.out);
    return screen.text();
}

Options options_of(std::vector<const char*> arguments) {
    arguments.insert(arguments.begin(), "restrack");
    return parse_options(static_cast<int>(arguments.size()), const_cast<char**>(arguments.data()));
}

std::string repeated(std::string_view text, int count) {
    std::string result;
    while (count-- > 0)
        result += text;
    return result;
}

} // namespace

TEST_CASE("without a type, resource show is the summary") {
    CHECK(shown("").kind->kind == Kind::summary);
    CHECK_FALSE(shown("").device);
    CHECK(shown("rxe0").kind->kind == Kind::summary);
    CHECK(shown("rxe0").device == "rxe0");
}

TEST_CASE("words abbreviate as in rdma") {
    for (const char* line : {"r", "res", "resource s", "res list q", "RES Show QP", "status show"})
        CHECK(refusal(line).empty());
    CHECK(shown("c").kind->kind == Kind::cm_id);
    CHECK(shown("ct").kind->kind == Kind::ctx);
    CHECK(shown("mr d rxe0").device == "rxe0");
    CHECK(filter("qp lq 1").field == field::lqpn);
    CHECK(filter("qp t UD").field == field::qp_type);
    CHECK(filter("mr l 1").field == field::lkey);
    CHECK(filter("ctx c 1").field == field::ctxn);
}

TEST_CASE("link takes every form") {
    CHECK_FALSE(shown("qp link rxe0").port);
    CHECK_FALSE(shown("qp link rxe0/").port);
    CHECK(shown("qp link rxe0/").device == "rxe0");
    CHECK(shown("qp lqpn 1 link rxe0/2").port == 2U);
    CHECK(shown("cm_id link rxe0/-").port == 0U);
    CHECK(shown("cq link rxe0").device == "rxe0");
}

TEST_CASE("filters take lists, ranges and names") {
    CHECK(filter("qp lqpn 1-3,7,0x10,010,20-").ranges ==
          Ranges{{1, 3}, {7, 7}, {16, 16}, {10, 10}, {20, highest}});
    CHECK(filter("mr mrlen 18446744073709551615").ranges == Ranges{{highest, highest}});
    CHECK(filter("qp type UD,gSi,77").ranges == Ranges{{4, 4}, {1, 1}, {77, 77}});
    CHECK(filter("cq poll-ctx softirq").ranges == Ranges{{0, 0}});
    CHECK(filter("cq adaptive-moderation on").ranges == Ranges{{1, 1}});
    CHECK(filter("pd adopted no").ranges == Ranges{{0, 0}});
    CHECK(filter("pd comm a-b,C").texts == std::vector<std::string>{"a-b", "C"});
    CHECK(filter("mr access remote-read,local-write").any_bits == 5U);
    CHECK(filter("mr access none").ranges == Ranges{{0, 0}});
    CHECK(filter("srq lqpn 4").field == field::member_lqpn);
    CHECK(filter("cm_id src-port 4420").field == field::src_port);
    CHECK(filter("cm_id dst-addr 192.0.2.1,::1").addresses.at(1).to_string() == "::1");
}

TEST_CASE("every field is a filter under its own name") {
    for (const KindInfo& kind : kinds()) {
        for (const Column& column : kind.columns) {
            const std::string_view value = column.names ? column.names->entries[0].name
                                           : column.is(Column::timestamp) ? "2025-03-09T14:05:07Z"
                                           : column.type == Type::flag    ? "yes"
                                           : column.type == Type::address ? "::1"
                                           : column.type == Type::text    ? "/1"
                                                                          : "1";
            const std::string_view pair[] = {column.label, value};
            Words words(pair);
            Query query(kind.kind);
            parse_filters(words, query);
            CHECK(Request::of(query).filters.at(0).field == column.field);
        }
    }
}

TEST_CASE("a filter that could match nothing is refused") {
    const std::pair<const char*, const char*> cases[] = {
        {"res show qp cgroup job/7", "not a cgroup's path"},
        {"res show qp cgroup /job//7", "not a cgroup's path"},
        {"res show qp dst-gid 192.0.2.0/33", "longer than"},
        {"res show qp dst-gid 192.0.2/24", "not an IPv4"},
        {"res show qp not", "needs a value"},
        {"res show qp not link rxe0/1", "whole device"},
        {"monitor since 1h after x", "only one of"},
        {"hangs for 0", "more than nothing"},
        {"leaks for 5s", "needs a pid"},
        {"leaks pid 0", "no process"},
        {"leaks pid 5 -- true", "either"},
        {"leaks pid 5 --", "needs a command"},
        {"leaks pid 5 object counter", "no kind of object"},
        {"leaks job 5 lqpn 7", "no filter 'lqpn'"},
        {"report", "needs a value"},
    };
    for (const auto& [line, cause] : cases)
        check_contains(refusal(line), cause);
}

TEST_CASE("names are read as people copy them") {
    using Texts = std::vector<std::string>;
    CHECK(filter("qp comm a\\,b,c").texts == Texts{"a,b", "c"});
    CHECK(filter("qp comm [ib_core]").texts == Texts{"[ib_core]", "ib_core"});
    CHECK(filter("qp cgroup /,/a/").texts == Texts{"/"});
    CHECK(filter("qp cgroup /,/a/").subtrees == Texts{"/a/"});
}

TEST_CASE("age takes durations") {
    CHECK(filter("qp age 5m-").ranges == Ranges{{300 * one_second, highest}});
    CHECK(parse_duration_range("500ms-1h30m") == Range{one_second / 2, 5400 * one_second});
    CHECK(parse_duration_range("5m") == Range{300 * one_second, 360 * one_second - 1});
    CHECK(parse_duration_range("1.5") == Range{1'500'000'000, 1'599'999'999});
    CHECK(parse_duration("2d") == 172'800 * one_second);
}

TEST_CASE("bad input gets a message that names the cause") {
    const std::pair<std::string, const char*> cases[] = {
        {"bogus", "unknown command 'bogus'"},
        {"statz", "unknown command 'statz'"},
        {"status now", "unexpected 'now'"},
        {"res qp", "unknown resource command 'qp'"},
        {"res show qq lqpn 1", "unknown type 'qq'"},
        {"res show qp colour red", "unknown filter 'colour'"},
        {"res show qp lqpn", "'lqpn' needs a value"},
        {"res show qp lqpn 100-1", "lqpn: the range '100-1' ends before it starts"},
        {"res show qp lqpn 1-2-3", "'1-2-3' is not a range"},
        {"res show qp lqpn -3", "'-3' is not a range"},
        {"res show qp lqpn 1,,2", "a value is missing"},
        {"res show qp lqpn 1,", "a value is missing"},
        {"res show qp lqpn 1x", "'1x' is not a number"},
        {"res show qp lqpn 0x", "'0x' is not a number"},
        {"res show qp lqpn +1", "'+1' is not a number"},
        {"res show qp lqpn 18446744073709551616", "too large"},
        {"res show qp type BOGUS", "'BOGUS' is not one of SMI, GSI"},
        {"res show qp adopted maybe", "not one of no, yes"},
        {"res show qp age 5x", "not a duration"},
        {"res show qp age 1h30", "not a duration"},
        {"res show qp age 999999d", "too long a duration"},
        {"res show qp dst-gid 1.2.3", "not an IPv4 or IPv6 address"},
        {"res show qp link rxe0/0", "ports start at 1"},
        {"res show qp link rxe0/1x", "bad port in 'rxe0/1x'"},
        {"res show qp link rxe0/4294967297", "too large"},
        {"res show qp link /1", "the name is empty"},
        {"res show qp link a link b", "given twice"},
        {"res show mr dev rxe0/1", "not to a port"},
        {"res show " + repeated("x", 64), "the limit is 63 bytes"},
        {"res show qp comm " + repeated("x", 2048), "the limit is 2047 bytes"},
        {"res show qp" + repeated(" pid 1", 65), "too many filters"},
        {"res show qp lqpn 1" + repeated(",1", 1024), "too many values"},
    };
    for (const auto& [line, cause] : cases)
        check_contains(refusal(line), cause);
    CHECK(refusal("res show qp" + repeated(" pid 1" + repeated(",1", 15), 64)).empty());
}

TEST_CASE("each level has help") {
    check_contains(help(""), "--json");
    check_contains(help("help"), "resource");
    check_contains(help("res help"), "cm_id");
    CHECK(help("res show help") == help("res help"));
    CHECK(help("help res") == help("res help"));
    CHECK(help("res show", options_of({"-h"})) == help("res help"));
    check_contains(help("res show qp help"), "path-mig-state");
    check_contains(help("status help"), "repairs");
}

TEST_CASE("options are short or long, and go anywhere") {
    const Options options = options_of({"-jp", "res", "--details", "show", "-o"});
    CHECK((options.json && options.pretty && options.details && options.oneline));
    CHECK(options.words == std::vector<std::string_view>{"res", "show"});
    CHECK(options_of({"-f", "--batch", "file"}).batch == "file");

    check_contains(message_of([] { options_of({"--json", "-xj"}); }), "unknown option '-x'");
    check_contains(message_of([] { options_of({"--colour"}); }), "unknown option '--colour'");
    check_contains(message_of([] { options_of({"-b"}); }), "needs a value");
    check_contains(message_of([] { options_of({"-b", "file", "res"}); }), "unexpected 'res'");
}
