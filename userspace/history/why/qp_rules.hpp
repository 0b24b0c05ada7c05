// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "finding.hpp"
#include "pairing.hpp"

namespace restrack::history {

/// What the rules go by.
struct Evidence {
    const History& history;
    const Facts& facts;
    const Pairing& pairing;
};

/// Why a QP failed.
Finding judge_failure(const Evidence& evidence, const Life& life);

bool ended_with_its_process(const Evidence& evidence, const Life& life);

/// Whether a QP's error came only of its process's memory being taken away at its end.
bool is_of_teardown(const Evidence& evidence, const Life& life);

/// The start of what put this port or address out of use at some time in the span, or `none`.
LineId find_outage(const Evidence& evidence, const Home& home, TextId gid, Span time,
                   LineId before = none);

} // namespace restrack::history
