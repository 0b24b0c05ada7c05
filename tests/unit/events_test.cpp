// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "commands/events.hpp"
#include "event_batch.hpp"
#include "fake_kernel.hpp"
#include "parse/times.hpp"
#include "print/event_printer.hpp"
#include "print/timestamp.hpp"
#include "request.hpp"

#include <restrack/monitor.hpp>

#include <random>

using namespace restrack;
using namespace restrack::cli;
using namespace fake;
using detail::EventBatch;
using Seqs = std::vector<std::uint64_t>;

namespace {

constexpr std::uint64_t second = 1'000'000'000;
constexpr std::uint64_t noon = 1'741'521'600 * second; // 2025-03-09T12:00:00Z

template <class Enum>
constexpr std::uint32_t value(Enum entry) {
    return static_cast<std::uint32_t>(entry);
}

Attributes event(std::uint64_t seq, EventType type = EventType::create) {
    return Attributes().u64(field::seq, seq).u32(field::event, value(type));
}

Attributes about(ObjectType object, EventType type) {
    return event(5, type).u32(field::object, value(object)).text(field::dev_name, "rxe0");
}

std::string ending(std::uint64_t next_seq) {
    return message(Attributes().u64({RESTRACK_A_NEXT_SEQ}, next_seq)) + done();
}

EventBatch batch(std::vector<std::string> reply, std::size_t limit = EventBatch::usual_limit) {
    return EventBatch::read(std::make_unique<Datagrams>(std::move(reply)), limit);
}

Seqs seqs_of(Listing& events) {
    Seqs seqs;
    for (const Row& row : events)
        seqs.push_back(row.number(field::seq));
    return seqs;
}

std::string shown(const Attributes& attributes, bool as_json = false) {
    Capture screen;
    Json json(screen.out, false);
    EventPrinter printer(screen.out, as_json ? &json : nullptr);
    for (const Row& row : listing(Kind::event, {message(attributes) + ending(6)}))
        printer.print(row);
    return screen.text();
}

EventSelection selected(std::vector<std::string_view> list) {
    Words words(list);
    return parse_event_selection(words, {"since", "last"});
}

FieldId filtered(std::string_view name, std::string_view values) {
    return detail::Request::of(selected({name, values}).query).filters.at(0).field;
}

} // namespace

TEST_CASE("the log ends with where to go on from, which is no row") {
    Listing log = listing(Kind::event, {message(event(4)) + message(event(7)), ending(9)});
    CHECK(!log.next_seq());
    CHECK(seqs_of(log) == Seqs{4, 7});
    CHECK(log.next_seq() == 9U);
}

TEST_CASE("a batch outlives its reply") {
    EventBatch whole = batch({message(event(4)), message(event(7)), ending(9)});
    CHECK(seqs_of(whole.events) == Seqs{4, 7});
    CHECK((whole.is_whole && whole.next_seq == 9));

    EventBatch empty = batch({ending(9)});
    CHECK((seqs_of(empty.events).empty() && empty.next_seq == 9));
}

TEST_CASE("a long batch is cut after an event, never after a gap") {
    EventBatch part = batch({message(event(4, EventType::lost).u64(field::count, 3)),
                             message(event(7)), message(event(8)), ending(9)},
                            1);
    CHECK(seqs_of(part.events) == Seqs{4, 7});
    CHECK((!part.is_whole && part.next_seq == 8));
}

TEST_CASE("a batch that fails or has no end is an error") {
    check_contains(message_of([] { batch({message(event(4)), done()}); }), "next seq");
    check_contains(message_of([] {
                       batch({message(event(4)), failed_dump(ENOMEM, "full")});
                   }),
                   "full");
}

TEST_CASE("only events can be monitored") {
    check_contains(message_of([] { const Monitor monitor{Query(Kind::qp)}; }), "query of events");
}

TEST_CASE("an event is printed in its object's layout") {
    CHECK(shown(about(ObjectType::qp, EventType::error)
                    .u64(field::time, noon + 250'000'999)
                    .u32(field::lqpn, 17)
                    .u32(field::qp_type, value(QpType::rc))
                    .u32(field::cause, value(Cause::retry_exceeded))) ==
          "seq 5 time 2025-03-09T12:00:00.250000Z event error object qp cause retry-exceeded "
          "link rxe0/- lqpn 17 type RC \n");
    CHECK(
        shown(about(ObjectType::pd, EventType::destroy).u64(field::users, 0).u32(field::pdn, 3)) ==
        "seq 5 event destroy object pd dev rxe0 pdn 3 users 0 \n");
    CHECK(shown(about(ObjectType::dev, EventType::state).u32(field::port, 2)) ==
          "seq 5 event state object dev link rxe0/2 \n");
    CHECK(shown(about(ObjectType::cm_id, EventType::create).u32(field::qp_type, value(QpType::rc)),
                true) ==
          R"({"seq":5,"event":"create","object":"cm_id","ifname":"rxe0","qp-type":"RC"})");
    CHECK(shown(event(5, EventType::lost).u64(field::count, 9)) == "seq 5 event lost count 9 \n");
}

TEST_CASE("an event's filters take any object's fields, but for secrets") {
    CHECK(filtered("state", "rts,ERR") == field::qp_state);
    CHECK(filtered("state", "LISTEN") == field::cm_state);
    CHECK(filtered("type", "UD") == field::qp_type);
    CHECK(filtered("type", "XRC") == field::srq_type);
    CHECK(filtered("qp-type", "UD") == field::qp_type);
    CHECK(filtered("lqpn", "7") == field::lqpn);
    CHECK(filtered("dst-gid", "::1") == field::dst_gid);
    check_contains(message_of([] { filtered("state", "RTS,LISTEN"); }), "one of these lists");
    check_contains(message_of([] { filtered("rkey", "1"); }), "unknown filter 'rkey'");
}

TEST_CASE("a command's keyword may stand among the filters") {
    CHECK(selected({"pid", "7", "SINCE", "5m", "event", "error"}).since == 300 * second);
    CHECK(!selected({"comm", "since"}).since);
    CHECK(selected({"not", "comm", "last", "last", "3"}).last == 3);
    CHECK(filtered("last", "2025-03-09T12:00:00Z") == field::last_time);
    check_contains(message_of([] { selected({"since"}); }), "needs a value");
    check_contains(message_of([] { selected({"since", "1", "since", "2"}); }), "twice");
    check_contains(message_of([] { selected({"pid"}); }), "needs a value");
}

TEST_CASE("times are read as in RFC 3339") {
    CHECK(parse_time_range("2025-03-09T12:00:00Z") == Range{noon, noon + second - 1});
    CHECK(parse_time_range("2025-03-09t13:30:00.5+01:30..") == Range{.min = noon + second / 2});
    CHECK(parse_time_range("..2025-03-09T11:59:59z") == Range{0, noon - 1});
    for (const std::string_view bad :
         {"..", "2025-03-09", "2025-03-09T12:00:00", "2025-02-30T12:00:00Z", "1969-01-01T00:00:00Z",
          "2025-03-09T12:00:00Zx", "9999-01-01T00:00:00Z",
          "2025-03-09T12:00:01Z..2025-03-09T12:00:00Z"})
        check_contains(message_of([&] { parse_time_range(bad); }), bad);
}

TEST_CASE("a time as shown is a filter that matches it") {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        const std::uint64_t time = std::mt19937_64(seed)() / 2;
        const Range range = parse_time_range(timestamp_text(time));
        CAPTURE(seed, time);
        REQUIRE((range.min <= time && time <= range.max && range.max - range.min == 999));
    }
}
