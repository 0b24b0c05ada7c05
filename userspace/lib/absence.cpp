// SPDX-License-Identifier: GPL-2.0
#include "absence.hpp"

#include <algorithm>
#include <fstream>
#include <string_view>

#include <sys/klog.h>

namespace restrack::detail {
namespace {

constexpr int read_whole_log = 3;
constexpr int most_read = 1 << 20;

// The first is the module's own refusal, and the others are the kernel's.
constexpr std::string_view refusals[] = {
    "restrack: built for another RDMA stack",
    "restrack: disagrees about version of symbol ib_",
    "restrack: disagrees about version of symbol rdma_",
};

/// False without the privilege to read the kernel's log.
bool was_refused_for_its_stack() {
    std::string log(most_read, '\0');
    log.resize(
        static_cast<std::size_t>(std::max(klogctl(read_whole_log, log.data(), most_read), 0)));
    return std::ranges::any_of(
        refusals, [&](std::string_view refusal) { return log.find(refusal) != log.npos; });
}

bool runs_ofed() {
    std::string taint;
    std::ifstream("/sys/module/ib_core/taint") >> taint;
    return taint.find('O') != taint.npos;
}

} // namespace

std::string explain_absent_module() {
    const std::string absent = "the restrack module is not loaded: ";
    const std::string stack = runs_ofed() ? "MLNX_OFED or DOCA" : "the kernel's own";

    if (was_refused_for_its_stack())
        return absent +
               "a build of it was refused, as it was for another RDMA stack than the one " +
               "that runs here (" + stack + "). Build it again: see install.md";
    return absent + "load it with 'modprobe restrack' or 'insmod restrack.ko'" +
           (runs_ofed() ? ". It must be built for the MLNX_OFED or DOCA that runs here" : "");
}

} // namespace restrack::detail
