// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "trial.hpp"

#include <restrack/address.hpp>
#include <restrack/fields.hpp>

#include <string>
#include <vector>

namespace restrack::selftest {

/// An error event of restrack's.
struct Answer {
    /// Nothing if it is about another kind of object.
    std::optional<std::uint32_t> lqpn;
    Cause cause = Cause::unknown;
    std::optional<std::uint32_t> vendor_err;
    std::optional<std::uint32_t> rqpn;
    std::optional<std::uint32_t> dlid;
    std::optional<Address> dst_gid;
    Clock::time_point time;
};

struct Result {
    Trial trial;
    /// An unpolled trial has the completions of a polled one with the same fault.
    Outcome outcome;
    /// All of its process's errors.
    std::vector<Answer> answers;
};

struct Mistake {
    /// One word, for the table.
    std::string_view kind;
    std::string detail;
};

/// The first way in which restrack's answers differ from what the program saw.
std::optional<Mistake> judge(const Result& result, const ibv_ah_attr& path);

/// restrack's name for a completion's status.
std::string name_of(ibv_wc_status status);

/// "LID 7", or the GID.
std::string destination_of(const ibv_ah_attr& path);

} // namespace restrack::selftest
