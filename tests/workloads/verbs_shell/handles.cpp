// SPDX-License-Identifier: GPL-2.0
#include "handles.h"

#include <stdexcept>

namespace verbs_shell {
namespace {

struct Entry {
    std::any object;
    std::function<int()> destroy;
};

std::vector<Entry>& entries() {
    static std::vector<Entry> all;
    return all;
}

Entry& live_entry(std::uint64_t handle) {
    if (handle >= entries().size() || !entries()[handle].object.has_value()) {
        throw std::invalid_argument("no object has handle " + std::to_string(handle));
    }
    return entries()[handle];
}

// destroy handle= [count=]
Reply destroy(Request& request) {
    const std::uint64_t first = request.number("handle");
    const std::uint64_t end = first + request.number("count", 1U);
    for (auto handle = first; handle < end; ++handle) {
        Entry& entry = live_entry(handle);
        check(entry.destroy());
        entry = {};
    }
    return {};
}

const Commands handles_commands{{"destroy", destroy}};

} // namespace

std::uint64_t add_handle(std::any object, std::function<int()> destroy) {
    entries().push_back({std::move(object), std::move(destroy)});
    return entries().size() - 1;
}

const std::any& find_handle(std::uint64_t handle) {
    return live_entry(handle).object;
}

} // namespace verbs_shell
