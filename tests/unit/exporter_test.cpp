// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "fake_usage.hpp"
#include "output_checks.hpp"
#include "owner_metrics.hpp"

#include <prometheus/text_serializer.h>

#include <random>

using namespace restrack;
using namespace restrack::exporter;
using namespace fake;

namespace {

using Values = std::map<std::string, double>;

Scrape scrape_of(OwnerMetrics& metrics, const Rows& usage, const Rows& totals = {}) {
    Scrape scrape;
    metrics.add(scrape, listing_of(Kind::usage, usage),
                [&] { return listing_of(Kind::cgroup_usage, totals); });
    return scrape;
}

/// A metric's sums by the values of one label.
Values sums(const Scrape& scrape, const std::string& name, const std::string& by = "cgroup") {
    Values values;
    for (const auto& family : scrape.families())
        for (const auto& series : family.metric)
            for (const auto& label : series.label)
                if (family.name == "restrack_" + name && label.name == by)
                    values[label.value] += series.gauge.value;
    return values;
}

Attributes created(const std::string& cgroup, std::uint64_t count) {
    Attributes row = on_device(0).u64(field::created, count);
    return cgroup.empty() ? row : row.text(field::cgroup, cgroup);
}

Settings settings_of(std::vector<std::string> words) {
    words.insert(words.begin(), "restrack-exporter");
    std::vector<char*> argv;
    argv.reserve(words.size());
    for (std::string& word : words)
        argv.push_back(word.data());
    return parse_settings(static_cast<int>(argv.size()), argv.data());
}

} // namespace

TEST_CASE("the largest cgroups and processes get labels, and the rest are summed") {
    OwnerMetrics metrics({.cgroups = 1, .processes = 1});
    const Scrape scrape = scrape_of(metrics, {process(1, "/a", 5), process(2, "/b", 4),
                                              process(3, "/b", 3), consumer(4, "ib_core")});
    CHECK(sums(scrape, "cgroup_objects") == Values{{"/b", 7}, {"other", 5}, {"kernel", 1}});
    CHECK(sums(scrape, "process_objects", "pid") == Values{{"1", 5}, {"other", 8}});
    CHECK(sums(scrape, "exporter_label_overflow", "label") == Values{{"cgroup", 1}, {"pid", 3}});
}

TEST_CASE("the memlock ratio is of the fullest process that is bound, over all devices") {
    const auto pinning = [](std::uint32_t pid, std::uint64_t bytes, std::uint32_t device) {
        return process(pid, "/a", 1, device)
            .u64(field::pinned_bytes, bytes)
            .u64(field::memlock_limit, 100);
    };
    OwnerMetrics metrics({});
    const Scrape scrape =
        scrape_of(metrics, {pinning(1, 25, 0), pinning(1, 50, 1), pinning(2, 60, 0),
                            pinning(3, 900, 0).flag(field::memlock_exempt)});
    CHECK(sums(scrape, "cgroup_memlock_ratio") == Values{{"/a", 0.75}});
}

TEST_CASE("whoever has a label, the counters grow by just what happened") {
    for (unsigned seed = 0; seed < 30; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        OwnerMetrics metrics({.cgroups = 2});
        std::map<std::string, std::uint64_t> counts;
        double remainder = 0;
        for (int step = 0; step < 15; ++step) {
            Rows usage, totals;
            Values growth;
            for (std::uint32_t pid = 0; pid < 4; ++pid) {
                const std::string path = "/" + std::to_string(pid);
                const std::uint64_t more = random() % 10;
                const bool is_evicted = random() % 8 == 0;
                counts[path] += more;
                growth[path] = static_cast<double>(more);
                if (is_evicted)
                    counts[""] += std::exchange(counts[path], 0);
                else
                    usage.push_back(process(pid, path, random() % 100));
            }
            std::erase_if(counts, [](const auto& count) { return count.second == 0; });
            for (const auto& [path, count] : counts)
                totals.push_back(created(path, count));

            Values shown = sums(scrape_of(metrics, usage, totals), "cgroup_objects_created_total");
            for (const auto& [path, more] : growth) {
                if (shown.contains(path))
                    CHECK(shown[path] == static_cast<double>(counts.at(path)));
                else
                    remainder += more;
            }
            REQUIRE(shown["other"] == remainder);
        }
    }
}

TEST_CASE("the remainder starts again with the module") {
    OwnerMetrics metrics({});
    scrape_of(metrics, {}, {created("", 50)});
    CHECK(sums(scrape_of(metrics, {}, {created("", 2)}), "cgroup_objects_created_total") ==
          Values{{"other", 2}});
}

TEST_CASE("an eviction during a listing is not taken for a reload") {
    OwnerMetrics metrics({.cgroups = 0});
    scrape_of(metrics, {}, {created("", 50), created("/gone", 7)});

    std::uint64_t rest = 50;
    Scrape scrape;
    metrics.add(scrape, listing_of(Kind::usage, {}), [&] {
        return listing_of(Kind::cgroup_usage, {created("", std::exchange(rest, 57))});
    });
    CHECK(sums(scrape, "cgroup_objects_created_total") == Values{{"other", 57}});
}

TEST_CASE("any names give one line of valid text for each series, and no series twice") {
    for (unsigned seed = 0; seed < 100; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        std::string name;
        for (int i = 0; i < 12; ++i)
            name += static_cast<char>(random() % 2 ? random() : "\"\\\n{},"[random() % 6]);
        Scrape scrape;
        for (const std::string& value : {name, name + "\xff", name + "\\xff"})
            scrape.add({"things", "Things."}, with({}, "comm", value), 1.0);

        const std::string text = prometheus::TextSerializer().Serialize(scrape.families());
        CHECK(is_safe_text(text));
        CHECK(count_lines(text) == 4);
        check_contains(text, "xff\"} 2\n");
    }
}

TEST_CASE("the exporter serves loopback unless it is given a whole address") {
    CHECK(settings_of({}).address == "127.0.0.1");
    CHECK(settings_of({}).limits.processes == 0);
    CHECK(settings_of({"--listen=[::1]:80"}).address == "[::1]");
    CHECK(settings_of({"--listen", "127.0.0.2:81"}).port == 81);

    const std::pair<std::vector<std::string>, std::string_view> cases[] = {
        {{"--listen", "9747"}, "not an address and a port"},
        {{"--listen", ":9747"}, "not an address and a port"},
        {{"--listen", "::1:9747"}, "not an address and a port"},
        {{"--listen", "127.0.0.1:80s"}, "'80s'"},
        {{"--listen", "127.0.0.1:65536"}, "more than 65535"},
        {{"--max-cgroups", "100001"}, "--max-cgroups: '100001' is more than 100000"},
        {{"--max-processes"}, "needs a value"},
        {{"--bogus"}, "unknown option '--bogus'"},
        {{"once"}, "unexpected 'once'"},
    };
    for (const auto& refused : cases)
        check_contains(message_of([&] { settings_of(refused.first); }), refused.second);
}
