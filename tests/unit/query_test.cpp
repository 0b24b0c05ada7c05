// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "fake_kernel.hpp"
#include "request.hpp"

using namespace restrack;
using fake::Attributes;

namespace {

std::string encoded(const Query& query) {
    const detail::Message message = detail::Request::of(query).encode();
    const detail::Bytes bytes = message.attributes();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Attributes condition(FieldId field) {
    return Attributes().u32({RESTRACK_A_FILTER_FIELD}, field.id);
}

} // namespace

TEST_CASE("a query is encoded as the specification says") {
    Query query(Kind::qp);
    query.detail()
        .link("rxe0", 2)
        .where(field::qp_state, QpState::err)
        .where(field::comm, "rping")
        .where(field::dst_gid, Address::parse("::1").value());

    const Attributes err =
        Attributes().u64({RESTRACK_A_RANGE_MIN}, 6).u64({RESTRACK_A_RANGE_MAX}, 6);
    const FieldId filter{RESTRACK_A_FILTER};
    CHECK(encoded(query) ==
          Attributes()
              .u32({RESTRACK_A_KIND}, RESTRACK_KIND_QP)
              .flag({RESTRACK_A_DETAIL})
              .text(field::dev_name, "rxe0")
              .u32(field::port, 2)
              .nest(filter, condition(field::qp_state).nest({RESTRACK_A_FILTER_RANGE}, err))
              .nest(filter, condition(field::comm).text({RESTRACK_A_FILTER_TEXT}, "rping"))
              .nest(filter, condition(field::dst_gid).address({RESTRACK_A_FILTER_ADDRESS}, "::1"))
              .bytes);
}

TEST_CASE("a refused condition leaves the query as it was") {
    Query query(Kind::pd);
    const std::string before = encoded(query);
    check_contains(message_of([&] { query.where(field::lqpn, 1); }), "no field");
    check_contains(message_of([&] { query.where_in(field::comm, Range{}); }), "field's type");
    check_contains(message_of([&] { query.where_any_bit(field::pid, 1); }), "field's type");
    check_contains(message_of([&] { query.where_in(field::pid, Range{2, 1}); }), "ends before");
    check_contains(message_of([&] { query.where(field::comm, {"a\0b", 3}); }), "NUL");
    check_contains(message_of([&] { query.link("rxe0", 1); }), "not to a port");
    CHECK(encoded(query) == before);
    check_contains(message_of([] { describe(Kind{999}); }), "kind 999");
}

TEST_CASE("a copy of a query is its own") {
    const Query original(Kind::mr);
    Query copy = original;
    copy.where(field::pid, 1);
    CHECK(encoded(original) == encoded(Query(Kind::mr)));
    CHECK(encoded(copy) != encoded(original));
}

TEST_CASE("the most ranges fit a request, and too much text is refused") {
    const std::vector<Range> ranges(RESTRACK_MAX_FILTER_VALUES);
    CHECK_NOTHROW(encoded(Query(Kind::qp).where_in(field::lqpn, ranges)));

    const std::string path(RESTRACK_MAX_TEXT - 1, 'x');
    const std::vector<std::string_view> paths(40, path);
    check_contains(message_of([&] { encoded(Query(Kind::qp).where_in(field::cgroup, paths)); }),
                   "too long");
}
