// SPDX-License-Identifier: GPL-2.0

#include "statistic.hpp"

#include "failure.hpp"
#include "parse/filters.hpp"
#include "parse/numbers.hpp"
#include "print/statistics.hpp"

namespace restrack::cli {
namespace {

/// What follows the link of "bind" and "unbind", in either order.
struct Binding {
    std::optional<std::uint32_t> lqpn;
    std::optional<std::uint32_t> cntn;
};

void parse_id(Words& words, std::string_view name, std::optional<std::uint32_t>& id) {
    if (id)
        fail("'{}' is given twice", name);
    const std::string_view text = words.take_value(name);
    try {
        const std::uint64_t number = parse_number(text);
        if (number > std::numeric_limits<std::uint32_t>::max())
            fail("'{}' is too large", text);
        id = static_cast<std::uint32_t>(number);
    } catch (const Failure& failure) {
        fail("{}: {}", name, failure.what());
    }
}

Binding parse_binding(Words& words) {
    Binding binding;
    while (!words.empty()) {
        if (words.accept("lqpn"))
            parse_id(words, "lqpn", binding.lqpn);
        else if (words.accept("cntn"))
            parse_id(words, "cntn", binding.cntn);
        else
            fail("unexpected '{}': only lqpn and cntn can follow the link", words.take());
    }
    return binding;
}

Action parse_bind(Words& words, const Options& /*options*/) {
    const OnePort port = parse_port(words, "bind");
    const Binding binding = parse_binding(words);
    if (!binding.lqpn)
        fail("'bind' needs 'lqpn N'");
    return [port, lqpn = *binding.lqpn, cntn = binding.cntn](Output&) {
        bind_qp(port.device, port.number, lqpn, cntn);
    };
}

Action parse_unbind(Words& words, const Options& /*options*/) {
    const OnePort port = parse_port(words, "unbind");
    const Binding binding = parse_binding(words);
    if (!binding.cntn)
        fail("'unbind' needs 'cntn C'");
    return [port, cntn = *binding.cntn, lqpn = binding.lqpn](Output&) {
        unbind_qp(port.device, port.number, cntn, lqpn);
    };
}

Action show_modes(const PortChoice& ports, const Options& options) {
    return
        [ports, &options](Output& out) { print_counter_modes(out, options, counter_modes(ports)); };
}

Action parse_qp_mode(Words& words, const Options& options) {
    const PortChoice ports = parse_ports(words);
    words.expect_end();
    return show_modes(ports, options);
}

Category parse_categories(Words& words) {
    if (words.accept("off"))
        return manual_mode;

    Category categories = manual_mode;
    const std::string_view text = words.take_value("auto");
    for (const std::string_view name : split_list(text)) {
        if (same_word(name, "type"))
            categories = categories | Category::type;
        else if (same_word(name, "pid"))
            categories = categories | Category::pid;
        else
            fail("unknown category '{}': the categories are type, pid", name);
    }
    if (!words.accept("on"))
        fail("'auto {}' needs 'on' after it; 'auto off' turns every category off", text);
    return categories;
}

Action parse_set(Words& words, const Options& options) {
    const PortChoice ports = parse_device(words, "set");
    // As in rdma.
    if (words.empty())
        return show_modes(ports, options);
    if (!words.accept("auto"))
        fail("unexpected '{}': only 'auto' can follow the link", words.take());
    const Category categories = parse_categories(words);
    words.expect_end();
    return [ports, categories](Output&) { set_counter_mode(ports, categories); };
}

Action parse_qp_show(Words& words, const Options& options) {
    // rdma takes a "link" with nothing after it for all links.
    if (Words ahead = words; ahead.accept("link") && ahead.empty())
        words = ahead;
    Query query(Kind::counter);
    const std::optional<Link> link = parse_filters(words, query);
    if (link && link->port == 0U)
        fail("bad port in '{}/-': counters belong to ports, which start at 1", link->device);
    return [query, &options](Output& out) { print_counters(out, options, list_counters(query)); };
}

Action show_help() {
    return show_text("Usage: restrack statistic qp show [link DEV[/PORT]] [FIELD VALUES]...\n\n"
                     "Fields:\n" +
                     filters_help(describe(Kind::counter)));
}

struct Verb {
    std::string_view name;
    Action (*parse)(Words& words, const Options& options);
    Action (*help)();
};

// In rdma's order, which settles abbreviations.
constexpr Verb verbs[] = {
    {"show", parse_qp_show, show_help},      {"list", parse_qp_show, show_help},
    {"mode", parse_qp_mode, statistic_help}, {"set", parse_set, statistic_help},
    {"bind", parse_bind, statistic_help},    {"unbind", parse_unbind, statistic_help},
};

} // namespace

Action parse_qp_statistic(Words& words, const Options& options) {
    if (words.empty())
        return parse_qp_show(words, options);
    if (words.accept("help"))
        return statistic_help();

    const auto name = [](const Verb& verb) { return verb.name; };
    const std::string_view word = words.take();
    const Verb* verb = find_keyword(word, verbs, name);
    if (!verb)
        fail("unknown statistic qp command '{}': the commands are {}, help", word,
             join_names(verbs, name));
    return words.accept("help") ? verb->help() : verb->parse(words, options);
}

} // namespace restrack::cli
