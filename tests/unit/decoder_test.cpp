// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "fake_kernel.hpp"
#include "status_reader.hpp"

using namespace restrack;
using namespace fake;

namespace {

using Lists = std::vector<std::vector<std::uint32_t>>;

Error error_of(const std::vector<std::string>& datagrams, Kind kind = Kind::qp) {
    try {
        for ([[maybe_unused]] const Row& row : listing(kind, datagrams)) {
        }
    } catch (const Error& error) {
        return error;
    }
    return {0, "no error"};
}

std::string srq(std::uint32_t srqn, const std::vector<std::uint32_t>& members, bool more) {
    Attributes row = on_rxe0().u32(field::srqn, srqn);
    for (const std::uint32_t member : members)
        row.u32(field::member_lqpn, member);
    return message(more ? row.flag({RESTRACK_A_MORE}) : row);
}

Lists lists_of(const std::vector<std::string>& datagrams) {
    Lists lists;
    for (const Row& row : listing(Kind::srq, datagrams)) {
        const auto members = row.list(field::member_lqpn);
        lists.emplace_back(members.begin(), members.end());
    }
    return lists;
}

} // namespace

TEST_CASE("a row's fields come out typed") {
    Listing rows = listing(Kind::qp, {message(on_rxe0()
                                                  .u32(field::lqpn, 17)
                                                  .u32(field::qp_state, 3)
                                                  .u64(field::age, 5'000'000'000)
                                                  .address(field::dst_gid, "::ffff:192.0.2.1")
                                                  .flag(field::adopted))});
    const Row& qp = *rows.begin();
    CHECK(qp.get(field::dev_name) == "rxe0");
    CHECK(qp.get(field::lqpn) == 17U);
    CHECK(qp.get(field::qp_state) == QpState::rts);
    CHECK(qp.get(field::age) == std::chrono::seconds(5));
    CHECK(qp.get(field::dst_gid) == Address::parse("::ffff:c000:201"));
    CHECK(qp.get(field::adopted) == true);
    CHECK_FALSE(qp.get(field::rqpn));
    CHECK_FALSE(qp.get(field::mrlen));
    CHECK_FALSE(qp.get(Field<std::uint32_t>(9999)));
    CHECK(name_of(field::qp_state, QpState::rts) == "RTS");
}

TEST_CASE("a field of one row doesn't linger in the next") {
    std::vector<bool> has_pid;
    for (const Row& row :
         listing(Kind::pd, {message(on_rxe0().u32(field::pid, 5)) + message(on_rxe0()) + done()}))
        has_pid.push_back(row.has(field::pid));
    CHECK(has_pid == std::vector{true, false});
}

TEST_CASE("what a newer module adds is skipped") {
    Listing rows = listing(
        Kind::qp, {message(on_rxe0().raw({15}, "odd").raw({9000}, "x").u32(field::qp_state, 99))});
    CHECK_FALSE(rows.begin()->has({15}));
    CHECK(rows.begin()->get(field::qp_state) == QpState{99});
    CHECK(name_of(field::qp_state, QpState{99}).empty());
}

TEST_CASE("a list that takes several messages makes one row") {
    CHECK(lists_of({srq(1, {4, 5}, true), srq(1, {6}, true) + srq(1, {9}, false),
                    srq(2, {7}, false) + srq(3, {}, false) + done()}) ==
          Lists{{4, 5, 6, 9}, {7}, {}});
}

TEST_CASE("an object that goes in the middle of its list is left out") {
    CHECK(lists_of({srq(1, {4}, true), srq(2, {7}, false) + done()}) == Lists{{7}});
    CHECK(lists_of({srq(1, {4}, true), done()}).empty());
}

TEST_CASE("a refusal carries errno and the kernel's text") {
    const std::string text = Attributes().text({NLMSGERR_ATTR_MSG}, "no such device").bytes;
    const std::string code = bytes_of(-ENODEV);
    const std::string request = frame(30, 0, "12345678");
    for (const std::string& reply :
         {failed_dump(ENODEV, "no such device"),
          frame(NLMSG_ERROR, NLM_F_ACK_TLVS, std::string(code).append(request).append(text)),
          frame(NLMSG_ERROR, NLM_F_ACK_TLVS | NLM_F_CAPPED,
                std::string(code).append(request, 0, sizeof(nlmsghdr)).append(text))}) {
        const Error error = error_of({reply});
        CHECK(error.code() == ENODEV);
        CHECK(std::string(error.what()) == "no such device");
        CHECK(std::string(error.kernel_text()) == "no such device");
    }
}

TEST_CASE("a request that an older module doesn't know is named as that") {
    for (const std::string& reply : {frame(NLMSG_DONE, 0, bytes_of(-EOPNOTSUPP)),
                                     failed_dump(EINVAL, "Unknown attribute type"),
                                     failed_dump(EINVAL, "Unsupported attribute")}) {
        const Error error = error_of({reply});
        CHECK(error.code() == EOPNOTSUPP);
        check_contains(error.what(), "too old");
    }
}

TEST_CASE("a dump that fails part-way without a text is still an error") {
    const Error error = error_of({message(on_rxe0()), frame(NLMSG_DONE, 0, bytes_of(-ENOMEM))});
    CHECK(error.code() == ENOMEM);
    check_contains(error.what(), std::strerror(ENOMEM));
    CHECK(std::string(error.kernel_text()).empty());
}

TEST_CASE("a malformed reply is an error") {
    const std::string good = message(on_rxe0());
    for (const std::string& reply : {
             std::string(),
             good.substr(0, 10),
             good.substr(0, good.size() - 4),
             bytes_of(nlmsghdr{}),
             frame(30, 0, ""),
             frame(NLMSG_DONE, 0, ""),
             frame(NLMSG_OVERRUN, 0, bytes_of(0)),
             frame(NLMSG_DONE, 0, bytes_of(std::numeric_limits<int>::min())),
             message({bytes_of(nlattr{0, 1})}),
             message({bytes_of(nlattr{200, 1})}),
             message(Attributes().u64(field::lqpn, 1)),
             message(Attributes().u32(field::age, 1)),
             message(Attributes().raw(field::comm, "endless")),
             message(Attributes().raw(field::dst_gid, "12345")),
         })
        CHECK(error_of({reply, done()}).code() == EPROTO);
}

TEST_CASE("a status outlives its reply") {
    const auto hook = [](const char* name, std::uint32_t state) {
        return Attributes().text({RESTRACK_A_HOOK_NAME}, name).u32({RESTRACK_A_HOOK_STATE}, state);
    };
    const Status status = detail::read_status(std::make_unique<Datagrams>(
        std::vector{message(Attributes()
                                .text(status_field::version, "1.2.3")
                                .nest({RESTRACK_A_STATUS_HOOK}, hook("first", 0))
                                .nest({RESTRACK_A_STATUS_HOOK}, hook("second", 1))
                                .u32(status_field::live_queries, 0)),
                    frame(NLMSG_ERROR, 0, bytes_of(nlmsgerr{}))}));

    CHECK(status.get(status_field::version) == "1.2.3");
    CHECK(status.get(status_field::live_queries) == false);
    CHECK_FALSE(status.get(status_field::memory));
    REQUIRE(status.hooks().size() == 2);
    CHECK(status.hooks()[0].name() == "first");
    CHECK(status.hooks()[1].state() == HookState::missing);
}
