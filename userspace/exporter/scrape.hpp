// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <prometheus/metric_family.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace restrack::exporter {

/// It is a counter if its name ends in _total, and else a gauge.
struct Metric {
    std::string_view name; ///< After "restrack_".
    std::string_view help;
};

/// Values may hold any bytes.
using Labels = std::vector<std::pair<std::string, std::string>>;

/// The labels, and one more.
Labels with(Labels labels, std::string_view name, std::string_view value);

/// The samples of one scrape. No series comes twice, which would make Prometheus refuse it.
class Scrape {
public:
    /// Adds to the series.
    void add(const Metric& metric, const Labels& labels, double value);
    void add(const Metric& metric, const Labels& labels, std::uint64_t value) {
        add(metric, labels, static_cast<double>(value));
    }

    /// Makes the series at least this.
    void raise(const Metric& metric, const Labels& labels, double value);

    [[nodiscard]] std::vector<prometheus::MetricFamily> families() const;

private:
    struct Family {
        std::string_view help;
        std::map<Labels, double> series;
    };

    double& series(const Metric& metric, Labels labels);

    std::map<std::string_view, Family> families_;
};

} // namespace restrack::exporter
