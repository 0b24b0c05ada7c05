// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "selftest/report.hpp"

using namespace restrack;
using namespace restrack::selftest;

namespace {

constexpr std::uint32_t requester = 17;
constexpr std::uint32_t responder = 18;
constexpr std::uint16_t lid = 7;
constexpr std::uint32_t vendor_err = 0x81;

ibv_ah_attr path() {
    ibv_ah_attr path{};
    path.dlid = lid;
    return path;
}

/// A hung program whose retries ran out, and a right answer about it.
Result right_result() {
    Result result;
    result.trial = {selftest::Fault::retries, true, Ending::hang};
    result.outcome.requester = {requester, Completion{IBV_WC_RETRY_EXC_ERR, vendor_err}};
    result.outcome.responder.lqpn = responder;
    result.answers = {{.lqpn = requester,
                       .cause = Cause::retry_exceeded,
                       .vendor_err = vendor_err,
                       .rqpn = responder,
                       .dlid = lid,
                       .dst_gid = std::nullopt,
                       .time = result.outcome.broken_at + hang_limit}};
    return result;
}

/// The table's cell for that result, after a change to it or to its answer.
template <class Change>
std::string cell_after(Change change) {
    Result result = right_result();
    if constexpr (std::is_invocable_v<Change, Answer&>)
        change(result.answers.front());
    else
        change(result);
    const std::optional<Mistake> mistake = judge(result, path());
    return std::string(mistake ? mistake->kind : "ok");
}

void add_responders_error(Result& result, Cause cause) {
    Answer answer = result.answers.front();
    answer.lqpn = responder;
    answer.rqpn = requester;
    answer.cause = cause;
    result.answers.push_back(answer);
}

} // namespace

TEST_CASE("the selftest accepts a right answer, with or without a vendor's code") {
    CHECK(cell_after([](Answer&) {}) == "ok");
    CHECK(cell_after([](Answer& answer) { answer.vendor_err.reset(); }) == "ok");
}

TEST_CASE("the selftest names each way in which an answer can be wrong") {
    CHECK(cell_after([](Answer& answer) { answer.cause = Cause::unknown; }) == "unknown");
    CHECK(cell_after([](Answer& answer) { answer.cause = Cause::remote_access; }) == "wrong");
    CHECK(cell_after([](Answer& answer) { answer.vendor_err = vendor_err + 1; }) == "wrong");
    CHECK(cell_after([](Answer& answer) { answer.rqpn = requester; }) == "wrong");
    CHECK(cell_after([](Answer& answer) { answer.rqpn.reset(); }) == "missing");
    CHECK(cell_after([](Answer& answer) { answer.dlid.reset(); }) == "wrong");
    CHECK(cell_after([](Answer& answer) { answer.time += std::chrono::seconds(1); }) == "late");
    CHECK(cell_after([](Result& result) { result.answers.clear(); }) == "missing");
    CHECK(cell_after([](Result& result) { result.answers.push_back(result.answers.front()); }) ==
          "repeated");
    CHECK(cell_after([](Result& result) { result.answers.emplace_back(); }) == "false");
}

TEST_CASE("the selftest takes a flush for a failure, unless the program asked for it") {
    const auto cell = [](selftest::Fault fault, Cause cause) {
        return cell_after([=](Result& result) {
            result.trial.fault = fault;
            result.outcome.requester.completion = {IBV_WC_WR_FLUSH_ERR, 0};
            result.answers.front().cause = cause;
        });
    };
    CHECK(cell(selftest::Fault::bad_lkey, Cause::unknown) == "ok");
    CHECK(cell(selftest::Fault::bad_lkey, Cause::local_protection) == "ok");
    CHECK(cell(selftest::Fault::bad_lkey, Cause::retry_exceeded) == "wrong");
    CHECK(cell(selftest::Fault::moved_to_err, Cause::unknown) == "false");
}

TEST_CASE("the selftest lets a responder fail only if it refused a request") {
    const auto cell = [](selftest::Fault fault, Cause cause) {
        return cell_after([=](Result& result) {
            result.trial.fault = fault;
            add_responders_error(result, cause);
        });
    };
    CHECK(cell(selftest::Fault::bad_rkey, Cause::access_violation) == "ok");
    CHECK(cell(selftest::Fault::bad_rkey, Cause::retry_exceeded) == "false");
    CHECK(cell(selftest::Fault::retries, Cause::access_violation) == "false");
}
