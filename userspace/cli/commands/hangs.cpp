// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "hangs/diagnosis.hpp"
#include "hangs/stalls.hpp"
#include "parse/columns.hpp"
#include "parse/numbers.hpp"
#include "print/record_list.hpp"
#include "views/arguments.hpp"

#include <algorithm>
#include <set>
#include <thread>

namespace restrack::cli {
namespace {

using std::chrono::nanoseconds;

constexpr std::string_view hangs_usage =
    "Usage: restrack hangs [for DURATION] [link DEV[/PORT]] [FIELD VALUES]...\n\n"
    "Watches the QPs for 3 seconds, or for DURATION. Shows those that have sends outstanding and\n"
    "complete none, and the connected QPs of processes that are stopped, with 'why' they wait.\n"
    "The filters are those of 'restrack resource show qp'.\n";

constexpr std::chrono::seconds usual_watch{3};
constexpr std::chrono::hours longest_watch{1};

constexpr FieldId shown[] = {
    field::dev_index, field::dev_name, field::port,      field::lqpn,    field::rqpn,
    field::qp_type,   field::dst_gid,  field::dlid,      field::pid,     field::comm,
    field::kernel,    field::cgroup,   field::rnr_retry, field::timeout, field::sends_outstanding};

/// Asks once for each process, since a job has thousands of QPs.
class StoppedOwners {
public:
    bool operator()(const OwnedRow& qp) {
        const auto [known, is_new] = by_pid_.try_emplace(qp.number(field::pid));
        if (is_new)
            known->second = owner_is_stopped(qp);
        return known->second;
    }

private:
    std::map<std::uint64_t, bool> by_pid_;
};

std::vector<OwnedRow> connected_and_stopped(const Query& query) {
    std::vector<OwnedRow> qps;
    StoppedOwners is_stopped;
    for (const Row& row : list(query))
        if (row.number(field::rqpn) != 0 && row.get(field::qp_state) == QpState::rts)
            if (const OwnedRow qp(row); is_stopped(qp))
                qps.push_back(qp);
    return qps;
}

std::vector<Hang> find_hangs(const Query& query, nanoseconds watch) {
    const std::vector<OwnedRow> stopped_at_first = connected_and_stopped(query);
    Stalls stalls;
    for (int sample = 0; sample < Stalls::sample_count; ++sample) {
        if (sample != 0)
            std::this_thread::sleep_for(watch / (Stalls::sample_count - 1));
        stalls.add_sample(list(query));
    }
    if (stalls.unreadable() != 0)
        report(fmt::format("{} QPs can't be watched: their driver doesn't tell their progress",
                           stalls.unreadable()));

    std::vector<OwnedRow> qps = stalls.stalled();
    std::set<std::pair<std::uint64_t, std::uint64_t>> found;
    for (const OwnedRow& qp : qps)
        found.emplace(qp.number(field::dev_index), qp.number(field::lqpn));
    StoppedOwners is_stopped;
    for (const OwnedRow& qp : stopped_at_first)
        if (is_stopped(qp) &&
            !found.contains({qp.number(field::dev_index), qp.number(field::lqpn)}))
            qps.push_back(qp);
    if (qps.empty())
        return {};

    const Diagnosis diagnosis(list(Query(Kind::qp).detail().progress()), std::ref(is_stopped),
                              watch);
    std::vector<Hang> hangs;
    hangs.reserve(qps.size());
    for (const OwnedRow& qp : qps)
        hangs.push_back(diagnosis.explain(qp, stalls.waited_for_receive(qp)));
    return hangs;
}

void print(Output& out, const Options& options, const ChosenColumns& chosen,
           const std::vector<Hang>& hangs) {
    KindInfo kind = chosen.kind();
    std::vector<Column> columns(kind.columns.begin(), kind.columns.end());
    std::erase_if(columns, [&](const Column& column) {
        return !options.details && !chosen.are_given() &&
               std::ranges::count(shown, column.field) == 0;
    });
    kind.columns = columns;

    RecordList records(out, options, kind);
    records.print(hangs, [&](const Hang& hang) {
        records.put_fields(*hang.qp.as_row());
        records.put_text("why", hang.why);
        if (!hang.peer)
            return;
        if (hang.peer->has(field::pid))
            records.put_number("peer-pid", hang.peer->number(field::pid));
        records.put_text("peer-comm", hang.peer->text(field::comm));
        if (hang.peer->has(field::srqn))
            records.put_number("peer-srqn", hang.peer->number(field::srqn));
    });
}

Action parse_hangs(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(std::string(hangs_usage));

    const Arguments arguments(words, {"for", "columns"});
    const ChosenColumns columns(describe(Kind::qp), arguments.get("columns"));
    nanoseconds watch = usual_watch;
    if (const auto text = arguments.get("for")) {
        const std::uint64_t asked = parse_duration(*text);
        if (asked == 0 || asked > static_cast<std::uint64_t>(nanoseconds(longest_watch).count()))
            fail("for: '{}' must be more than nothing and at most an hour", *text);
        watch = nanoseconds(asked);
    }
    Query query(Kind::qp);
    Words filters(arguments.filters());
    const std::optional<Link> link = parse_filters(filters, query.detail().progress());

    return [=, &options](Output& out) {
        print(out, options, columns, naming_device(link, [&] { return find_hangs(query, watch); }));
    };
}

} // namespace

// "h" is short for "help".
extern const Command hangs_command{"hangs", "ha", "find the QPs that get nowhere, and why",
                                   parse_hangs};

} // namespace restrack::cli
