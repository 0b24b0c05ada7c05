// SPDX-License-Identifier: GPL-2.0

#include "statistic.hpp"

#include "failure.hpp"
#include "parse/filters.hpp"
#include "print/statistics.hpp"
#include "views/arguments.hpp"

namespace restrack::cli {
namespace {

constexpr std::string_view statistic_usage =
    "Usage: restrack statistic [show [link DEV[/PORT]]]\n"
    "       restrack statistic mode [supported] [link DEV[/PORT]]\n"
    "       restrack statistic set link DEV/PORT optional-counters NAME[,NAME]...\n"
    "       restrack statistic unset link DEV/PORT optional-counters\n"
    "           The driver's statistics for each port, and its optional counters.\n\n"
    "       restrack statistic qp [show [link DEV[/PORT]] [FIELD VALUES]...]\n"
    "       restrack statistic qp mode [link DEV[/PORT]]\n"
    "       restrack statistic qp set link DEV[/PORT] auto type|pid|type,pid on\n"
    "       restrack statistic qp set link DEV[/PORT] auto off\n"
    "       restrack statistic qp bind link DEV/PORT lqpn N [cntn C]\n"
    "       restrack statistic qp unbind link DEV/PORT cntn C [lqpn N]\n"
    "           Counters of the traffic of sets of QPs. 'qp show help' lists their fields.\n\n"
    "       restrack statistic [show] mr [dev DEV] [FIELD VALUES]...\n"
    "           The paging of on-demand MRs. The fields are those of 'resource show mr help'.\n\n"
    "Changes need CAP_NET_ADMIN.\n";

Action parse_mr(Words& words, const Options& options) {
    if (words.accept_whole("help"))
        return statistic_help();
    if (!words.accept_whole("show"))
        words.accept_whole("list");

    Query query(Kind::mr);
    const std::optional<Link> link = parse_filters(words, query);
    query.detail().where_in(field::odp, Range{});
    return [query, link, &options](Output& out) {
        naming_device(link, [&] { print_paging(out, options, list(query)); });
    };
}

Action parse_show(Words& words, const Options& options) {
    if (words.accept("help"))
        return statistic_help();
    if (words.accept("mr"))
        return parse_mr(words, options);
    const PortChoice ports = parse_ports(words);
    words.expect_end();
    return [ports, &options](Output& out) {
        print_port_statistics(out, options, port_statistics(ports));
    };
}

Action parse_mode(Words& words, const Options& options) {
    if (words.accept("help"))
        return statistic_help();
    const bool supported = words.accept("supported");
    const PortChoice ports = parse_ports(words);
    words.expect_end();
    return [ports, supported, &options](Output& out) {
        print_optional_counters(out, options, optional_counters(ports), supported);
    };
}

Action parse_optional_counters(Words& words, bool enable) {
    if (words.accept("help"))
        return statistic_help();
    const std::string_view command = enable ? "set" : "unset";
    const OnePort port = parse_port(words, command);
    if (!words.accept("optional-counters"))
        fail("'{}' needs 'optional-counters' after the link", command);
    std::vector<std::string_view> names;
    if (enable)
        names = split_list(words.take_value("optional-counters"));
    words.expect_end();
    return [port, names](Output&) { set_optional_counters(port.device, port.number, names); };
}

// In rdma's order, which settles abbreviations.
Action parse_statistic(Words& words, const Options& options) {
    if (words.empty() || words.accept("show") || words.accept("list"))
        return parse_show(words, options);
    if (words.accept("help"))
        return statistic_help();
    if (words.accept("qp"))
        return parse_qp_statistic(words, options);
    if (words.accept("mr"))
        return parse_mr(words, options);
    if (words.accept("mode"))
        return parse_mode(words, options);
    if (words.accept("set"))
        return parse_optional_counters(words, true);
    if (words.accept("unset"))
        return parse_optional_counters(words, false);
    fail("unknown statistic command '{}': the commands are show, qp, mr, mode, set, unset, help",
         words.take());
}

} // namespace

Action statistic_help() {
    return show_text(std::string(statistic_usage));
}

PortChoice parse_ports(Words& words) {
    if (!words.accept("link") || words.empty())
        return {};
    const std::string_view text = words.take();
    const Link link = parse_link(text);
    if (link.port == 0U)
        fail("bad port in '{}': statistics belong to ports, which start at 1", text);
    return {std::string(link.device), link.port};
}

PortChoice parse_device(Words& words, std::string_view command) {
    PortChoice choice = parse_ports(words);
    if (!choice.device)
        fail("'{}' needs 'link DEV[/PORT]' first", command);
    return choice;
}

OnePort parse_port(Words& words, std::string_view command) {
    const PortChoice choice = parse_ports(words);
    if (!choice.device || !choice.port)
        fail("'{}' needs 'link DEV/PORT' first, with the port", command);
    return {*choice.device, *choice.port};
}

extern const Command statistic_command{"statistic", "s", "count the traffic of ports and QPs",
                                       parse_statistic};

} // namespace restrack::cli
