// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// All of librestrack. Start with restrack::list() and restrack::status().

#include <restrack/counters.hpp>
#include <restrack/driver_data.hpp>
#include <restrack/error.hpp>
#include <restrack/fields.hpp>
#include <restrack/listing.hpp>
#include <restrack/monitor.hpp>
#include <restrack/owned_row.hpp>
#include <restrack/port_statistics.hpp>
#include <restrack/query.hpp>
#include <restrack/row_builder.hpp>
#include <restrack/schema.hpp>
#include <restrack/status.hpp>
#include <restrack/usage.hpp>
