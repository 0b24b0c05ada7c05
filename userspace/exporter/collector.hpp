// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "owner_metrics.hpp"

#include <prometheus/collectable.h>

#include <mutex>

namespace restrack::exporter {

/// Asks the module afresh for each scrape, and holds nothing of it in between.
class Collector final : public prometheus::Collectable {
public:
    explicit Collector(Limits limits) : owners_(limits) {}

    /// If the module doesn't answer, there is only restrack_up, and a line on standard error.
    std::vector<prometheus::MetricFamily> Collect() const override;

private:
    mutable std::mutex mutex_; ///< Guards the rest: the web server has several threads.
    mutable OwnerMetrics owners_;
    mutable std::string problem_;
};

/// Writes one line to standard error.
void log(std::string_view message);

} // namespace restrack::exporter
