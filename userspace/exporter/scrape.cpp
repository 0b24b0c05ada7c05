// SPDX-License-Identifier: GPL-2.0

#include "scrape.hpp"

#include "print/escape.hpp"

#include <algorithm>

namespace restrack::exporter {

Labels with(Labels labels, std::string_view name, std::string_view value) {
    labels.emplace_back(name, value);
    return labels;
}

double& Scrape::series(const Metric& metric, Labels labels) {
    for (auto& [name, value] : labels)
        value = cli::for_terminal(value);
    Family& family = families_[metric.name];
    family.help = metric.help;
    return family.series[std::move(labels)];
}

void Scrape::add(const Metric& metric, const Labels& labels, double value) {
    series(metric, labels) += value;
}

void Scrape::raise(const Metric& metric, const Labels& labels, double value) {
    double& highest = series(metric, labels);
    highest = std::max(highest, value);
}

std::vector<prometheus::MetricFamily> Scrape::families() const {
    std::vector<prometheus::MetricFamily> result;
    for (const auto& [name, family] : families_) {
        prometheus::MetricFamily& out = result.emplace_back();
        out.name = "restrack_" + std::string(name);
        out.help = family.help;
        out.type = name.ends_with("_total") ? prometheus::MetricType::Counter
                                            : prometheus::MetricType::Gauge;
        for (const auto& [labels, value] : family.series) {
            prometheus::ClientMetric& sample = out.metric.emplace_back();
            for (const auto& [label, text] : labels)
                sample.label.push_back({label, text});
            sample.counter.value = sample.gauge.value = value;
        }
    }
    return result;
}

} // namespace restrack::exporter
