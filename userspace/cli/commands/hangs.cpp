// SPDX-License-Identifier: GPL-2.0

#include "command.hpp"
#include "hangs/search.hpp"
#include "parse/columns.hpp"
#include "parse/numbers.hpp"
#include "print/record_list.hpp"
#include "views/arguments.hpp"

#include <algorithm>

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
