// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "commands/statistic.hpp"
#include "fake_kernel.hpp"
#include "hardware_counters.hpp"
#include "print/driver_rows.hpp"
#include "print/statistics.hpp"

#include <restrack/driver_data.hpp>

#include <random>

using namespace restrack;
using namespace restrack::cli;
using fake::Attributes;

namespace {

constexpr FieldId driver_string{RDMA_NLDEV_ATTR_DRIVER_STRING};

std::string statistic_refusal(std::string_view line) {
    std::vector<std::string_view> list;
    for (std::size_t at = 0; at < line.size(); at += list.back().size() + 1)
        list.push_back(line.substr(at, line.find(' ', at) - at));
    Words words(list);
    return message_of([&] { statistic_command.parse(words, {}); });
}

Listing one_row(Kind kind, const Attributes& attributes) {
    return fake::listing(kind, {fake::message(attributes) + fake::done()});
}

Listing mr_with(const Attributes& data) {
    return one_row(Kind::mr, fake::on_rxe0().u32(field::mrn, 7).nest(detail::driver_data, data));
}

Attributes table(const Attributes& members) {
    return Attributes().nest({RDMA_NLDEV_ATTR_DRIVER}, members);
}

std::string shown_counter(const Attributes& data, const Options& options = {}) {
    fake::Capture screen;
    print_driver_rows(screen.out, options, describe(Kind::mr), mr_with(data));
    return screen.text();
}

/// A message of the RDMA core's dump, with a counter of one QP for each number.
std::string counters_message(std::initializer_list<std::uint32_t> numbers) {
    Attributes entries;
    for (const std::uint32_t cntn : numbers) {
        const auto qps = Attributes().nest({RDMA_NLDEV_ATTR_RES_QP_ENTRY},
                                           Attributes().u32({RDMA_NLDEV_ATTR_RES_LQPN}, cntn + 16));
        entries.nest({RDMA_NLDEV_ATTR_STAT_COUNTER_ENTRY},
                     Attributes()
                         .u32({RDMA_NLDEV_ATTR_STAT_COUNTER_ID}, cntn)
                         .nest({RDMA_NLDEV_ATTR_RES_QP}, qps));
    }
    return fake::frame(RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, RDMA_NLDEV_CMD_STAT_GET), NLM_F_MULTI,
                       Attributes().nest({RDMA_NLDEV_ATTR_STAT_COUNTER}, entries).bytes);
}

std::vector<std::uint32_t> read_lqpns(std::vector<std::string> datagrams) {
    detail::hardware::CounterReader reader({3, "mlx5_0", 1},
                                           std::make_unique<fake::Datagrams>(std::move(datagrams)));
    std::vector<std::uint32_t> lqpns;
    while (const auto counter = reader.next())
        lqpns.push_back(counter->lqpns.at(0));
    return lqpns;
}

} // namespace

TEST_CASE("statistic takes rdma's commands") {
    for (const char* line : {"",
                             "s",
                             "list link",
                             "show link a/1",
                             "show mr mrn 3",
                             "mr",
                             "mr show dev a",
                             "q",
                             "qp s link",
                             "qp list link a lqpn 1-3 qp-type rc",
                             "qp mode link a",
                             "qp set link a/1",
                             "qp set link a auto type,pid on",
                             "qp se l a/1 a off",
                             "qp bind link a/1 lqpn 5 cntn 2",
                             "qp unbind link a/1 lqpn 5 cntn 2",
                             "mode supported link a/1",
                             "qp bind help",
                             "set link a/1 optional-counters x,y",
                             "unset link a/1 optional-counters"}) {
        INFO(line);
        CHECK(statistic_refusal(line).empty());
    }
}

TEST_CASE("statistic names what is wrong with a command") {
    const std::pair<const char*, const char*> cases[] = {
        {"bogus", "unknown statistic command 'bogus'"},
        {"qp bogus", "unknown statistic qp command 'bogus'"},
        {"show link a/1 more", "unexpected 'more'"},
        {"show link a/-", "start at 1"},
        {"qp show link a/-", "start at 1"},
        {"qp show state RTS", "unknown filter 'state'"},
        {"qp set auto off", "needs 'link DEV[/PORT]'"},
        {"qp set link a auto", "'auto' needs a value"},
        {"qp set link a auto type", "needs 'on'"},
        {"qp set link a auto type off", "needs 'on'"},
        {"qp set link a auto type,uid on", "unknown category 'uid'"},
        {"qp set link a auto type, on", "missing"},
        {"qp bind link a lqpn 5", "with the port"},
        {"qp bind link a/1 cntn 5", "needs 'lqpn N'"},
        {"qp bind link a/1 lqpn 5-6", "lqpn: '5-6'"},
        {"qp bind link a/1 lqpn 0x100000005", "too large"},
        {"qp bind link a/1 lqpn 5 lqpn 6", "twice"},
        {"qp unbind link a/1 lqpn 5", "needs 'cntn C'"},
        {"set link a/1 optional-counters", "needs a value"},
        {"unset link a/1", "needs 'optional-counters'"},
        {"unset link a/1 optional-counters x", "unexpected 'x'"},
    };
    for (const auto& [line, cause] : cases)
        check_contains(statistic_refusal(line), cause);
}

TEST_CASE("a counter's QPs are numbers in JSON, and all of them in text") {
    Attributes row = fake::on_rxe0().u32(field::port, 1).u32(field::cntn, 4);
    for (const std::uint32_t lqpn : {17, 18, 19})
        row.u32(field::member_lqpn, lqpn);
    row.u64(field::tx_bytes, 1ULL << 40);
    const auto print = [&](const Options& options) {
        fake::Capture screen;
        print_counters(screen.out, options, one_row(Kind::counter, row));
        return screen.text();
    };
    CHECK(print({}) == "link rxe0/1 cntn 4 tx_bytes 1099511627776 \n    LQPN: <17,18,19>\n");
    CHECK(print(fake::json_options()) == R"([{"ifindex":3,"ifname":"rxe0","port":1,"cntn":4,)"
                                         R"("tx_bytes":1099511627776,"lqpn":[17,18,19]}])"
                                         "\n");
}

TEST_CASE("the core's dump of counters may have empty messages, but not only those") {
    const std::string empty = counters_message({});
    CHECK(read_lqpns({empty, counters_message({1, 2}), counters_message({3}), empty,
                      fake::done()}) == std::vector<std::uint32_t>{17, 18, 19});
    check_contains(message_of([&] { read_lqpns(std::vector(100, empty)); }),
                   "'mlx5_0/1': a counter has more QPs than the kernel can list");
}

TEST_CASE("a driver's fields keep their sign, base and width") {
    const Attributes data = table(Attributes()
                                      .text(driver_string, "low")
                                      .flag({RDMA_NLDEV_ATTR_PAD})
                                      .u64({RDMA_NLDEV_ATTR_DRIVER_S64}, -(1LL << 40))
                                      .text(driver_string, "future")
                                      .u32({1000}, 1)
                                      .text(driver_string, "mask")
                                      .raw({RDMA_NLDEV_ATTR_DRIVER_PRINT_TYPE}, "\1")
                                      .u32({RDMA_NLDEV_ATTR_DRIVER_S32}, -2)
                                      .text(driver_string, "a\nb")
                                      .text(driver_string, "\x1b"));
    CHECK(shown_counter(data) ==
          "dev rxe0 mrn 7 drv_low -1099511627776 drv_mask 0xfffffffe drv_a\\x0ab \\x1b \n");
    check_contains(shown_counter(data, fake::json_options()),
                   R"("drv_low":-1099511627776,"drv_mask":4294967294,"drv_a\nb":"\u001B"})");
}

TEST_CASE("damaged driver data is an error or a row, and nothing worse") {
    const Attributes whole = table(Attributes()
                                       .text(driver_string, "name")
                                       .text(driver_string, "text")
                                       .text(driver_string, "number")
                                       .u64({RDMA_NLDEV_ATTR_DRIVER_U64}, 5))
                                 .raw({RDMA_NLDEV_ATTR_RES_RAW}, "bytes");
    std::mt19937 random(4);
    int errors = 0;
    for (int round = 0; round < 2000; ++round) {
        Attributes damaged = whole;
        damaged.bytes[random() % damaged.bytes.size()] = static_cast<char>(random());
        try {
            const std::string text = shown_counter(damaged);
            REQUIRE(text.find('\n') == text.size() - 1);
        } catch (const Error& error) {
            REQUIRE(error.code() == EPROTO);
            ++errors;
        }
    }
    CHECK(errors > 0);
}
