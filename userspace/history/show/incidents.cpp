// SPDX-License-Identifier: GPL-2.0

#include "incidents.hpp"

#include "print/event_printer.hpp"
#include "print/json_members.hpp"
#include "wording.hpp"

#include <fmt/core.h>

namespace restrack::history {
namespace {

constexpr std::size_t margin = 10;
/// Long lines are hard to read, however wide the screen.
constexpr std::size_t widest = 120;

class Printer {
public:
    Printer(cli::Output& out, const cli::Options& options, const History& history,
            const Analysis& analysis)
        : out_(out), options_(options), history_(history), analysis_(analysis), rows_(history),
          wording_(history, analysis) {}

    bool touches(const Incident& incident, const Query& query) {
        const auto matches = [&](LineId line) {
            const Life* peer = analysis_.findings.at(line).peer;
            return query.matches(rows_[line]) || (peer && query.matches(rows_[peer->last]));
        };
        return std::ranges::any_of(incident.causes, matches) ||
               std::ranges::any_of(incident.affected, matches);
    }

    void print_json(std::span<const Incident* const> incidents) {
        cli::Json json(out_, options_.pretty);
        cli::EventPrinter events(out_, &json);
        const auto put_event = [&](LineId line) {
            const Row& event = rows_[line];
            events.print(event, rows_.other_members());
        };

        json.begin_array();
        for (const Incident* incident : incidents) {
            json.begin_object();
            put_text(json, "time", cli::timestamp_text(history_[incident->origin].time));
            put_text(json, "verdict", verdict_name(analysis_.finding_of(*incident).verdict));
            put_text(json, "summary", wording_.summary(*incident));
            put_text(json, "advice", wording_.advice(*incident));
            if (incident->recovered)
                put_text(json, "recovered", cli::timestamp_text(*incident->recovered));
            json.key("origin");
            put_event(incident->origin);
            json.key("affected");
            json.begin_array();
            std::ranges::for_each(incident->affected, put_event);
            json.end_array();
            json.key("missing");
            json.begin_array();
            for (const Place place : incident->missing)
                (place & lid_bit) != 0 ? json.number(place & ~lid_bit)
                                       : json.string(history_.texts[place]);
            json.end_array();
            json.end_object();
        }
        json.end_array();
        out_.put('\n');
    }

    void print_text(const Incident& incident) {
        const auto time = static_cast<std::uint64_t>(history_[incident.origin].time);
        const Verdict verdict = analysis_.finding_of(incident).verdict;
        out_.put(calendar_.turn_to(time));
        put_paragraph(cli::clock_text(time), wording_.summary(incident), cli::Colour::bold);
        for (const auto& [lag, text] : wording_.effects(incident))
            put_paragraph(lag && *lag >= 0 ? lag_text(*lag) : "", text, cli::Colour::none);
        put_paragraph(
            "", fmt::format("Verdict: {}. {}", verdict_name(verdict), wording_.advice(incident)),
            verdict == Verdict::unknown ? cli::Colour::yellow : cli::Colour::none);
        if (!options_.details)
            return;
        cli::BriefLines brief(options_.screen, true);
        if (!analysis_.finding_of(incident).is_victim)
            out_.put(brief.line(rows_[incident.origin]) + '\n');
        for (const LineId line : incident.affected)
            out_.put(brief.line(rows_[line]) + '\n');
    }

private:
    static std::string lag_text(Time lag) {
        const double elapsed = static_cast<double>(lag) / seconds(1);
        return fmt::format("+{:.{}f} s", elapsed, elapsed < 100 ? 1 : 0);
    }

    void put_paragraph(const std::string& lead, std::string_view text, cli::Colour colour) {
        const std::size_t room = std::clamp(options_.screen.width, 2 * margin, widest) - margin;
        for (std::string start = fmt::format("{:>8}  ", lead); !text.empty();
             start.assign(margin, ' ')) {
            std::size_t size = std::min(text.find(' '), text.size());
            while (size < text.size()) {
                const std::size_t next = std::min(text.find(' ', size + 1), text.size());
                if (cli::width_of(text.substr(0, next)) > room)
                    break;
                size = next;
            }
            out_.put(start + options_.screen.paint(colour, std::string(text.substr(0, size))) +
                     '\n');
            text.remove_prefix(std::min(size + 1, text.size()));
        }
    }

    cli::Output& out_;
    const cli::Options& options_;
    const History& history_;
    const Analysis& analysis_;
    Rows rows_;
    Wording wording_;
    cli::Calendar calendar_;
};

} // namespace

void print_incidents(cli::Output& out, const cli::Options& options, const cli::Inquiry& inquiry,
                     const History& history) {
    const Analysis analysis(history, static_cast<Time>(inquiry.skew));
    Printer printer(out, options, history, analysis);
    const Query query = inquiry.selection.query_of_past();
    std::vector<const Incident*> all;
    for (const Incident& incident : analysis.incidents)
        if (printer.touches(incident, query))
            all.push_back(&incident);
    const auto chosen =
        std::span(all).last(std::min(all.size(), inquiry.selection.last.value_or(all.size())));

    if (options.json)
        return printer.print_json(chosen);
    for (const Incident* incident : chosen) {
        out.put(incident == chosen.front() ? "" : "\n");
        printer.print_text(*incident);
    }
    if (chosen.empty())
        out.put("No incident.\n");
}

} // namespace restrack::history
