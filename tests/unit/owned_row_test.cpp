// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "fake_kernel.hpp"

#include <rdma/rdma_netlink.h>

#include <algorithm>

using namespace restrack;
using namespace fake;

namespace {

std::vector<OwnedRow> kept(Kind kind, const std::vector<Attributes>& rows) {
    std::vector<std::string> datagrams;
    datagrams.reserve(rows.size() + 1);
    for (const Attributes& row : rows)
        datagrams.push_back(message(row));
    datagrams.push_back(done());

    std::vector<OwnedRow> result;
    for (const Row& row : listing(kind, datagrams))
        result.emplace_back(row);
    return result;
}

} // namespace

TEST_CASE("an owned row keeps its values after its listing has gone") {
    const auto qps = kept(Kind::qp, {on_rxe0()
                                         .u32(field::lqpn, 17)
                                         .u32(field::qp_state, 3)
                                         .u64(field::age, 5'000'000'000)
                                         .address(field::dst_gid, "::ffff:192.0.2.1")
                                         .text(field::comm, "first")
                                         .flag(field::adopted),
                                     on_rxe0().u32(field::lqpn, 18).text(field::comm, "")});
    REQUIRE(qps.size() == 2);
    CHECK(qps[0].kind().kind == Kind::qp);
    CHECK(qps[0].get(field::lqpn) == 17U);
    CHECK(qps[0].get(field::qp_state) == QpState::rts);
    CHECK(qps[0].get(field::age) == std::chrono::seconds(5));
    CHECK(qps[0].get(field::dst_gid) == Address::parse("::ffff:192.0.2.1"));
    CHECK(qps[0].get(field::comm) == "first");
    CHECK(qps[0].get(field::adopted) == true);
    CHECK_FALSE(qps[0].has({9999}));

    CHECK(qps[1].get(field::lqpn) == 18U);
    CHECK(qps[1].get(field::comm) == "");
    CHECK_FALSE(qps[1].get(field::qp_state));
    CHECK(qps[1].number(field::age) == 0);
    CHECK(qps[1].address(field::dst_gid) == Address());
}

TEST_CASE("each owned row has its own list") {
    const auto srqs =
        kept(Kind::srq, {on_rxe0().u32(field::member_lqpn, 4).u32(field::member_lqpn, 5),
                         on_rxe0().u32(field::member_lqpn, 6), on_rxe0()});
    CHECK(std::ranges::equal(srqs.at(0).list(field::member_lqpn), std::vector{4U, 5U}));
    CHECK(std::ranges::equal(srqs.at(1).list(field::member_lqpn), std::vector{6U}));
    CHECK_FALSE(srqs.at(2).has(field::member_lqpn));
}

TEST_CASE("owned rows can be copied, assigned and sorted") {
    auto qps = kept(Kind::qp, {on_rxe0().text(field::comm, "b"), on_rxe0().text(field::comm, "a")});
    std::ranges::sort(qps, {}, [](const OwnedRow& qp) { return qp.text(field::comm); });
    const OwnedRow first = qps[0];
    qps.clear();
    CHECK(first.text(field::comm) == "a");
}

TEST_CASE("an owned row lends a Row, which has the driver's data and outlives it") {
    const Attributes driver = Attributes().text({RDMA_NLDEV_ATTR_RES_RAW}, "context");
    const std::shared_ptr<const Row> qp =
        kept(Kind::qp, {on_rxe0().u32(field::lqpn, 17).raw(detail::driver_data, driver.bytes)})
            .at(0)
            .as_row();
    CHECK(qp->get(field::lqpn) == 17U);
    CHECK(qp->get(field::dev_name) == "rxe0");
    CHECK_FALSE(qp->has(field::rqpn));
    CHECK(std::ranges::equal(raw_context(*qp).value(), std::as_bytes(std::span("context"))));
}
