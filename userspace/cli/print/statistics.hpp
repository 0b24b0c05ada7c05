// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The records of "statistic", in rdma's text and JSON.

#include "options.hpp"
#include "output.hpp"

#include <restrack/counters.hpp>
#include <restrack/port_statistics.hpp>

namespace restrack::cli {

void print_port_statistics(Output& out, const Options& options,
                           const std::vector<PortStatistics>& ports);

/// Those that are on, or all that are supported. Ports with none are left out.
void print_optional_counters(Output& out, const Options& options,
                             std::vector<OptionalCounters> ports, bool supported);

void print_counter_modes(Output& out, const Options& options,
                         const std::vector<CounterMode>& modes);

void print_counters(Output& out, const Options& options, Listing counters);

/// From a detailed listing of MRs. -d adds their owners.
void print_paging(Output& out, const Options& options, Listing mrs);

} // namespace restrack::cli
