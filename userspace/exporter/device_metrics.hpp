// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// The metrics whose number of series doesn't grow with the number of jobs.

#include "scrape.hpp"

#include <restrack/listing.hpp>
#include <restrack/status.hpp>

namespace restrack::exporter {

void add_status(Scrape& scrape, const Status& status);

/// @param rows Of Kind::summary, with details.
void add_summaries(Scrape& scrape, Listing rows);

void add_recorder(Scrape& scrape);

/// @param rows Of Kind::port, with details.
void add_ports(Scrape& scrape, Listing rows);

/// @param rows Of Kind::tally.
void add_error_totals(Scrape& scrape, Listing rows);

} // namespace restrack::exporter
