// SPDX-License-Identifier: GPL-2.0

#include "status.hpp"

#include "command.hpp"
#include "failure.hpp"
#include "print/json_printer.hpp"
#include "print/text_printer.hpp"

#include <algorithm>

namespace restrack::cli {
namespace {

void print_text(Output& out, bool oneline, const Status& status) {
    TextPrinter(out, status_columns(), oneline ? ' ' : '\n').print(status);
    if (oneline)
        out.put('\n');
    if (status.number(status_field::incomplete_contexts) != 0)
        out.put("Some objects older than the module, such as those made through DEVX, may be "
                "missing; 'res show ctx incomplete yes' names their owners.\n");

    TextPrinter hook_printer(out, hook_columns(), ' ');
    for (const Hook& hook : status.hooks()) {
        out.put("hook ");
        hook_printer.print(hook);
        out.put('\n');
    }
}

void print_json(Output& out, bool pretty, const Status& status) {
    Json json(out, pretty);
    json.begin_object();
    JsonPrinter(json, status_columns()).print(status);

    JsonPrinter hook_printer(json, hook_columns());
    json.key("hooks");
    json.begin_array();
    for (const Hook& hook : status.hooks()) {
        json.begin_object();
        hook_printer.print(hook);
        json.end_object();
    }
    json.end_array();
    json.end_object();
    out.put('\n');
}

std::string status_help() {
    std::string text = "Usage: restrack status\n\n"
                       "Shows the module's health, and then each of its hooks. Fails if\n"
                       "one is disabled.\n\nFields:\n";
    for (const Column& column : status_columns())
        text.append("  ").append(column.label).append("\n      ").append(column.doc).append("\n");
    return text;
}

Action parse_status(Words& words, const Options& options) {
    if (words.accept("help"))
        return show_text(status_help());
    words.accept("show");
    words.expect_end();
    return [&options](Output& out) {
        const Status now = status();
        print_status(out, options, now);
        if (const auto count = std::ranges::count(now.hooks(), HookState::disabled, &Hook::state))
            fail("{} hooks are disabled, as kprobes are switched off: see "
                 "/sys/kernel/debug/kprobes/enabled",
                 count);
    };
}

} // namespace

void print_status(Output& out, const Options& options, const Status& status) {
    if (options.json)
        print_json(out, options.pretty, status);
    else
        print_text(out, options.oneline, status);
}

// In rdma, "stat" is short for "statistic".
const Command status_command{"status", "statu", "show the module's health", parse_status};

} // namespace restrack::cli
