// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "commands/status.hpp"
#include "fake_kernel.hpp"
#include "print/escape.hpp"
#include "print/values.hpp"
#include "status_reader.hpp"

using namespace restrack;
using namespace fake;

namespace {

void check_row(Kind kind, const Attributes& row, const std::string& text, const std::string& json) {
    CHECK(printed(kind, {message(row) + done()}) == text + " \n");
    CHECK(printed(kind, {message(row) + done()}, json_options()) ==
          R"([{"ifindex":3,"ifname":"rxe0",)" + json + "}]\n");
}

} // namespace

TEST_CASE("the summary is printed as rdma prints it") {
    check_row(Kind::summary, on_rxe0().u64(field::qp_count, 3).u64(field::pd_count, 5),
              "3: rxe0: pd 5 qp 3", R"("pd":5,"qp":3)");
}

TEST_CASE("a kernel owner has brackets in text only") {
    check_row(Kind::qp,
              on_rxe0()
                  .flag(field::kernel)
                  .text(field::comm, "ib_core")
                  .u32(field::port, 1)
                  .u32(field::lqpn, 1)
                  .u32(field::qp_type, 1)
                  .u32(field::qp_state, 3),
              "link rxe0/1 lqpn 1 type GSI state RTS comm [ib_core]",
              R"("port":1,"lqpn":1,"type":"GSI","state":"RTS","comm":"ib_core")");
}

TEST_CASE("no port is a dash, and an unknown value is its number") {
    check_row(Kind::qp, on_rxe0().u32(field::qp_state, 42), "link rxe0/- state 42",
              R"("state":"42")");
}

TEST_CASE("keys are hexadecimal, with 0x in text only") {
    check_row(Kind::mr, on_rxe0().u32(field::rkey, 0x2af).u64(field::mrlen, ~0ULL),
              "dev rxe0 rkey 0x2af mrlen 18446744073709551615",
              R"("rkey":"2af","mrlen":18446744073709551615)");
}

TEST_CASE("an address takes in its port") {
    check_row(Kind::cm_id,
              on_rxe0()
                  .address(field::src_addr, "192.0.2.1")
                  .u32(field::src_port, 4420)
                  .address(field::dst_addr, "fe80::1")
                  .u32(field::dst_port, 0),
              "link rxe0/- src-addr 192.0.2.1:4420 dst-addr fe80::1:0",
              R"("src-addr":"192.0.2.1:4420","dst-addr":"fe80::1:0")");
}

TEST_CASE("an SRQ's QPs are joined into runs") {
    Attributes srq = on_rxe0();
    for (const std::uint32_t lqpn : {3, 7, 8, 9, 11, 12})
        srq.u32(field::member_lqpn, lqpn);
    check_row(Kind::srq, srq, "dev rxe0 lqpn 3,7-9,11-12", R"("lqpn":["3","7-9","11-12"])");
}

TEST_CASE("on and off are booleans in JSON") {
    check_row(Kind::cq, on_rxe0().u32(field::adaptive_moderation, 0),
              "dev rxe0 adaptive-moderation off", R"("adaptive-moderation":false)");
}

TEST_CASE("details have forms of their own") {
    check_row(
        Kind::mr,
        on_rxe0().u32(field::access, 0x40005).u64(field::age, 307'050'999'999).flag(field::adopted),
        "dev rxe0 access local-write,remote-read,0x40000 age 5m07s adopted",
        R"("access":["local-write","remote-read","0x40000"],"age":307.050,"adopted":true)");
    check_row(Kind::mr, on_rxe0().u32(field::access, 0), "dev rxe0 access none", R"("access":[])");
    CHECK(cli::duration_text(1'500'000'000) == "1.500s");
    CHECK(cli::duration_text(3'600'000'000'000) == "1h00m");
    CHECK(cli::duration_text(187'200'000'000'000) == "2d04h");
}

TEST_CASE("a hostile name stays text") {
    check_row(Kind::ctx, on_rxe0().text(field::comm, "\x1b[2J\"\n\xff\x7f\\é"),
              R"(dev rxe0 comm \x1b[2J"\x0a\xff\x7f\é)",
              R"("comm":"\u001B[2J\"\n\uFFFD\u007F\\\u00E9")");
    CHECK(cli::for_terminal("\xc2\x9b") == R"(\xc2\x9b)");
    CHECK(cli::for_terminal("\xe2\x80\xa8") == R"(\xe2\x80\xa8)");
    CHECK(cli::for_terminal("\xed\xa0\x80") == R"(\xed\xa0\x80)");
    CHECK(cli::for_terminal("cut\xe6\x97") == R"(cut\xe6\x97)");
    CHECK(cli::as_utf8("\xe6-日") == "\uFFFD-日");
}

TEST_CASE("no rows are no text, or an empty array") {
    CHECK(printed(Kind::qp, {done()}).empty());
    CHECK(printed(Kind::qp, {done()}, json_options()) == "[]\n");
}

TEST_CASE("pretty JSON has a member on each line") {
    CHECK(printed(Kind::pd, {message(on_rxe0()) + done()}, json_options(true)) ==
          "[\n    {\n        \"ifindex\": 3,\n        \"ifname\": \"rxe0\"\n    }\n]\n");
}

TEST_CASE("a listing that fails leaves its JSON open") {
    Capture screen;
    CHECK(message_of([&] {
              print_rows(screen.out, json_options(), describe(Kind::pd),
                         listing(Kind::pd, {message(on_rxe0()), failed_dump(ENOMEM, "no room")}));
          }) == "no room");
    CHECK(screen.text() == "[{\"ifindex\":3,\"ifname\":\"rxe0\"}\n");
}

TEST_CASE("output longer than its buffer comes out whole") {
    std::vector<std::string> reply;
    std::string expected;
    for (std::uint32_t pdn = 0; pdn < 10'000; ++pdn) {
        reply.push_back(message(on_rxe0().u32(field::pdn, pdn).u32(field::unsafe_global_rkey, 1)));
        expected += "dev rxe0 pdn " + std::to_string(pdn) + " unsafe_global_rkey 0x1 \n";
    }
    reply.push_back(done());
    CHECK((printed(Kind::pd, reply) == expected));
}

TEST_CASE("the status is printed as lines, one line, or an object") {
    const Attributes hook = Attributes()
                                .text({RESTRACK_A_HOOK_NAME}, "add")
                                .u32({RESTRACK_A_HOOK_STATE}, 0)
                                .text({RESTRACK_A_HOOK_FEATURE}, "objects");
    const Status status = detail::read_status(
        std::make_unique<Datagrams>(std::vector{message(Attributes()
                                                            .u64(status_field::misses, 2)
                                                            .u32(status_field::live_queries, 1)
                                                            .nest({RESTRACK_A_STATUS_HOOK}, hook)),
                                                done()}));
    const auto text = [&](const cli::Options& options) {
        Capture screen;
        print_status(screen.out, options, status);
        return screen.text();
    };
    cli::Options oneline;
    oneline.oneline = true;

    const std::string hook_line = "hook name add state armed feature objects \n";
    CHECK(text({}) == "misses 2\nlive-queries on\n" + hook_line);
    CHECK(text(oneline) == "misses 2 live-queries on \n" + hook_line);
    CHECK(text(json_options()) ==
          R"({"misses":2,"live-queries":true,"hooks":[{"name":"add","state":"armed",)"
          "\"feature\":\"objects\"}]}\n");
}

TEST_CASE("the status says in words when objects may be missing") {
    const auto text = [](std::uint64_t contexts) {
        Capture screen;
        const Attributes fields = Attributes().u64(status_field::incomplete_contexts, contexts);
        print_status(
            screen.out, {},
            detail::read_status(std::make_unique<Datagrams>(std::vector{message(fields), done()})));
        return screen.text();
    };
    CHECK(text(0) == "incomplete-contexts 0\n");
    CHECK(text(2).starts_with("incomplete-contexts 2\nSome objects older than the module"));
}
