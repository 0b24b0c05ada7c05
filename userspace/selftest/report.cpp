// SPDX-License-Identifier: GPL-2.0

#include "report.hpp"

#include "views/table.hpp"

#include <restrack/status.hpp>

#include <sys/utsname.h>

#include <algorithm>
#include <set>

namespace restrack::selftest {
namespace {

std::string_view name_of(Fault fault) {
    return fault_names.at(static_cast<std::size_t>(fault));
}

std::string describe(const Trial& trial) {
    return fmt::format("{}, {}, {}", name_of(trial.fault), trial.polled ? "polled" : "not polled",
                       ending_names.at(static_cast<std::size_t>(trial.ending)));
}

void start_row(cli::Table& table, const Result& result) {
    const std::optional<Completion>& completion = result.outcome.requester.completion;
    table.add_cell(std::string(name_of(result.trial.fault)));
    table.add_cell(result.trial.polled ? "yes" : "no");
    table.add_cell(completion ? selftest::name_of(completion->status) : "-");
    table.add_cell(completion ? fmt::format("{:#x}", completion->vendor_err) : "-");
}

} // namespace

std::string describe_machine(const Port& port) {
    utsname kernel{};
    check(uname(&kernel), "uname");
    const Status module = status();

    std::string text;
    text += fmt::format("device    {}/{}, vendor {:#x} part {}, {}, {}\n", port.device,
                        port.path.port_num, port.vendor, port.part,
                        port.is_roce ? "RoCE" : "InfiniBand", destination_of(port.path));
    text += fmt::format("firmware  {}\n", port.firmware);
    text += fmt::format("kernel    {} {}\n", std::string_view(kernel.release),
                        std::string_view(kernel.machine));
    text += fmt::format("restrack  module {}, library {}\n", module.text(status_field::version),
                        version());
    for (const Hook& hook : module.hooks())
        if (hook.state() == HookState::missing || hook.state() == HookState::disabled)
            text += fmt::format("no hook   {}, for {}\n", hook.name(), hook.feature());
    return text;
}

Report report_on(std::span<const Result> results, const ibv_ah_attr& path) {
    cli::Table table;
    for (const std::string_view heading : {"fault", "polled", "completion", "vendor"})
        table.add_column(heading, cli::Table::Align::left);
    for (const std::string_view heading : ending_names)
        table.add_column(heading, cli::Table::Align::left);

    std::string mistakes;
    std::set<std::pair<Fault, std::string_view>> explained;
    std::size_t passed = 0;
    std::size_t errors = 0;
    std::size_t with_vendor_err = 0;
    for (const Result& result : results) {
        if (result.trial.ending == Ending{})
            start_row(table, result);
        const std::optional<Mistake> mistake = judge(result, path);
        table.add_cell(std::string(mistake ? mistake->kind : "ok"));
        if (mistake && explained.emplace(result.trial.fault, mistake->kind).second)
            mistakes += fmt::format("{}: {}\n", describe(result.trial), mistake->detail);
        passed += !mistake;
        errors += result.answers.size();
        with_vendor_err += std::ranges::count_if(
            result.answers, [](const Answer& answer) { return answer.vendor_err.has_value(); });
    }

    Report report{.text = "", .passed = passed == results.size()};
    for (const std::string& line : table.lines())
        report.text += line + '\n';
    report.text += mistakes.empty() ? "\n" : '\n' + mistakes + '\n';
    report.text += fmt::format("{}: restrack was right in {} of {} trials. {} of its {} errors had "
                               "a vendor-err.\n",
                               report.passed ? "PASS" : "FAIL", passed, results.size(),
                               with_vendor_err, errors);
    return report;
}

} // namespace restrack::selftest
