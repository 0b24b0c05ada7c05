// SPDX-License-Identifier: GPL-2.0

#include "verdict.hpp"

#include <restrack/schema.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace restrack::selftest {
namespace {

std::string_view name_of(Cause cause) {
    return restrack::name_of(field::cause, cause);
}

/// A cause has the value of the completion's status that it stands for.
Cause cause_of(ibv_wc_status status) {
    return static_cast<Cause>(status);
}

/// A responder that refuses a request may learn of it by an event, and not by a completion.
bool is_refusal(Cause cause) {
    return cause == Cause::access_violation || cause == Cause::invalid_request ||
           cause == Cause::request_refused;
}

std::string destination_of(const Answer& answer, const ibv_ah_attr& path) {
    if (path.is_global)
        return answer.dst_gid ? answer.dst_gid->to_string() : "no GID";
    return answer.dlid ? fmt::format("LID {}", *answer.dlid) : "no LID";
}

std::optional<Mistake> compare(const Answer& answer, const Completion& completion, Fault fault) {
    // Soft-RoCE may fail a QP for a bad lkey and only flush the request, which names no cause.
    if (completion.status == IBV_WC_WR_FLUSH_ERR &&
        (answer.cause == Cause::unknown ||
         (fault == Fault::bad_lkey && answer.cause == Cause::local_protection)))
        return std::nullopt;
    if (answer.cause != cause_of(completion.status))
        return Mistake{answer.cause == Cause::unknown ? "unknown" : "wrong",
                       fmt::format("has the cause {}, but its completion said {}",
                                   name_of(answer.cause), selftest::name_of(completion.status))};
    if (answer.vendor_err && answer.vendor_err != completion.vendor_err)
        return Mistake{"wrong", fmt::format("has vendor-err {:#x}, but its completion said {:#x}",
                                            *answer.vendor_err, completion.vendor_err)};
    return std::nullopt;
}

std::optional<Mistake> judge_qp(const Result& result, const End& end, const End& peer,
                                const ibv_ah_attr& path) {
    std::vector<Answer> answers;
    std::ranges::copy_if(result.answers, std::back_inserter(answers),
                         [&](const Answer& answer) { return answer.lqpn == end.lqpn; });
    const Fault fault = result.trial.fault;
    const Completion* failure =
        end.completion && fault != Fault::moved_to_err ? &*end.completion : nullptr;

    if (answers.empty()) {
        if (!failure)
            return std::nullopt;
        return Mistake{"missing", fmt::format("has no error, but its completion said {}",
                                              selftest::name_of(failure->status))};
    }
    if (answers.size() > 1)
        return Mistake{"repeated", fmt::format("has {} errors", answers.size())};

    const Answer& answer = answers.front();
    const bool refused =
        &end == &result.outcome.responder && (fault == Fault::bad_rkey || fault == Fault::length);
    if (!refused || !is_refusal(answer.cause)) {
        if (!failure)
            return Mistake{"false",
                           fmt::format("has the cause {}, but nothing said that it failed so",
                                       name_of(answer.cause))};
        if (auto mistake = compare(answer, *failure, fault))
            return mistake;
    }

    if (!answer.rqpn)
        return Mistake{"missing", "has an error, but no peer"};
    const std::string destination = destination_of(answer, path);
    if (answer.rqpn != peer.lqpn || destination != selftest::destination_of(path))
        return Mistake{"wrong", fmt::format("has the peer {} at {}, but it was {} at {}",
                                            answer.rqpn.value_or(0), destination, peer.lqpn,
                                            selftest::destination_of(path))};
    if (result.trial.ending == Ending::hang && answer.time > result.outcome.broken_at + hang_limit)
        return Mistake{"late", fmt::format("had no error after {} s", hang_limit.count())};
    return std::nullopt;
}

} // namespace

std::optional<Mistake> judge(const Result& result, const ibv_ah_attr& path) {
    const End& requester = result.outcome.requester;
    const End& responder = result.outcome.responder;

    for (const End* end : {&requester, &responder}) {
        const bool requests = end == &requester;
        if (auto mistake = judge_qp(result, *end, requests ? responder : requester, path)) {
            mistake->detail = fmt::format("the {}, QP {}, {}", requests ? "requester" : "responder",
                                          end->lqpn, mistake->detail);
            return mistake;
        }
    }
    for (const Answer& answer : result.answers)
        if (answer.lqpn != requester.lqpn && answer.lqpn != responder.lqpn)
            return Mistake{"false", fmt::format("an error with the cause {} is about neither QP",
                                                name_of(answer.cause))};
    return std::nullopt;
}

std::string name_of(ibv_wc_status status) {
    if (status == IBV_WC_WR_FLUSH_ERR)
        return "flushed";
    if (status > IBV_WC_GENERAL_ERR)
        return fmt::format("status {}", static_cast<int>(status));
    return std::string(name_of(cause_of(status)));
}

std::string destination_of(const ibv_ah_attr& path) {
    if (!path.is_global)
        return fmt::format("LID {}", path.dlid);
    return Address::from_bytes(std::as_bytes(std::span(path.grh.dgid.raw)))
        .value_or(Address())
        .to_string();
}

} // namespace restrack::selftest
