// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "activity.hpp"
#include "views/table.hpp"

namespace restrack::cli {

/// What top knows of the machine.
struct Sample {
    std::vector<Usage> owners;
    ActivityMeter meter;
    Lines errors;        ///< The latest errors and failed verbs, newest first.
    std::string problem; ///< Why there are no owners, if the module didn't answer.
    std::string no_log;  ///< Why there are no errors, if they can't be read.

    /// "5 owners, 1204 objects, 8.0M pinned", or the problem.
    [[nodiscard]] std::string headline() const;
};

/// Reads the owners again.
/// @throws Error, and then the sample is as it was.
void update_owners(Sample& sample, const Query& usage);

/// Reads the latest errors again, or the reason why they can't be.
void update_errors(Sample& sample);

/// The objects of an owner or of a group, as tree shows them.
/// @throws Error
Lines objects_of(const Usage& usage, Grouping grouping);

} // namespace restrack::cli
