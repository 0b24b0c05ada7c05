// SPDX-License-Identifier: GPL-2.0

#include "unwinder.hpp"

#include <elfutils/libdwfl.h>
#include <unistd.h>

#include <algorithm>
#include <span>

namespace restrack::leaks {
namespace {

constexpr std::size_t most_frames = 128;
constexpr std::size_t most_shortcuts = 16384;
/// arm64 may sign a return address in the bits above these.
constexpr std::uint64_t address_mask = (std::uint64_t{1} << 48) - 1;
constexpr int any_thread = 1;

/// One unwinding, as libdw's callbacks see it.
struct Walk {
    const Snapshot& snapshot;
    std::vector<std::size_t> words_read{};
    std::vector<std::uint64_t> addresses{}; ///< Where the thread is, and then where it returns to.
};

bool read_word(Dwfl*, Dwarf_Addr address, Dwarf_Word* word, void* argument) {
    Walk& walk = *static_cast<Walk*>(argument);
    const std::uint64_t offset = address - walk.snapshot.values[stack_pointer];
    if (offset % sizeof(*word) != 0 || offset / sizeof(*word) >= walk.snapshot.stack.size())
        return false;
    *word = walk.snapshot.stack[walk.words_read.emplace_back(offset / sizeof(*word))];
    return true;
}

bool set_registers(Dwfl_Thread* thread, void* argument) {
    const Snapshot& snapshot = static_cast<Walk*>(argument)->snapshot;
    for (std::size_t at = 0; at < std::size(registers); ++at)
        if (registers[at].in_dwarf >= 0)
            dwfl_thread_state_registers(thread, registers[at].in_dwarf, 1, &snapshot.values[at]);
    dwfl_thread_state_register_pc(thread, snapshot.values[program_counter]);
    return true;
}

int note_frame(Dwfl_Frame* frame, void* argument) {
    std::vector<std::uint64_t>& addresses = static_cast<Walk*>(argument)->addresses;
    if (Dwarf_Addr address = 0; dwfl_frame_pc(frame, &address, nullptr))
        addresses.push_back(address & address_mask);
    return addresses.size() < most_frames ? DWARF_CB_OK : DWARF_CB_ABORT;
}

void walk_stack(Walk& walk, std::span<const LoadedImage> images) {
    // The tables for unwinding are in the files themselves.
    static const Dwfl_Callbacks callbacks{nullptr,
                                          [](Dwfl_Module*, void**, const char*, Dwarf_Addr,
                                             const char*, const char*, GElf_Word,
                                             char**) { return -1; },
                                          nullptr, nullptr};
    static const Dwfl_Thread_Callbacks thread_callbacks{
        [](Dwfl*, void*, void**) { return 0; },
        [](Dwfl*, pid_t, void* argument, void** of_thread) {
            return (*of_thread = argument) != nullptr;
        },
        read_word,
        set_registers,
        nullptr,
        nullptr};

    const std::unique_ptr<Dwfl, void (*)(Dwfl*)> session(dwfl_begin(&callbacks), dwfl_end);
    std::set<std::pair<const Image*, std::uint64_t>> reported;
    for (const LoadedImage& loaded : images) {
        if (!reported.emplace(loaded.image, loaded.bias).second)
            continue;
        const char* const path = loaded.image->path.c_str();
        const int descriptor = dup(loaded.image->file->descriptor());
        if (descriptor >= 0 &&
            !dwfl_report_elf(session.get(), path, path, descriptor, loaded.bias, true))
            close(descriptor);
    }
    dwfl_report_end(session.get(), nullptr, nullptr);
    if (dwfl_attach_state(session.get(), nullptr, any_thread, &thread_callbacks, &walk))
        dwfl_getthread_frames(session.get(), any_thread, note_frame, &walk);
}

} // namespace

bool Unwinder::Shortcut::fits(const Snapshot& snapshot) const {
    return std::ranges::all_of(
               registers, [&](auto one) { return snapshot.values[one.first] == one.second; }) &&
           std::ranges::all_of(words, [&](auto one) {
               return one.first < snapshot.stack.size() && snapshot.stack[one.first] == one.second;
           });
}

Unwinder::Shortcut Unwinder::unwind_afresh(const Snapshot& snapshot) {
    Walk walk{snapshot};
    if (!snapshot.stack.empty())
        walk_stack(walk, images_);

    Stack stack;
    for (const std::uint64_t address : walk.addresses) {
        // The instruction before is the call, or the system call.
        const auto loaded = std::ranges::lower_bound(images_, address, {}, &LoadedImage::end);
        if (loaded == images_.end() || address <= loaded->start)
            break;
        stack.push_back({loaded->image, address - 1 - loaded->bias});
    }

    const auto steers = [&](std::uint64_t value) {
        return value - snapshot.values[stack_pointer] <= std::span(snapshot.stack).size_bytes() ||
               std::ranges::count(walk.addresses, value & address_mask) != 0;
    };
    Shortcut shortcut{{}, {}, &*stacks_.insert(std::move(stack)).first};
    for (std::size_t at = 0; at < snapshot.values.size(); ++at)
        if (at == program_counter || steers(snapshot.values[at]))
            shortcut.registers.emplace_back(at, snapshot.values[at]);
    for (const std::size_t at : walk.words_read)
        if (steers(snapshot.stack[at]))
            shortcut.words.emplace_back(at, snapshot.stack[at]);
    return shortcut;
}

const Stack* Unwinder::unwind(const Snapshot& snapshot) {
    const std::uint64_t top = snapshot.values[stack_pointer];
    for (auto [known, end] = shortcuts_.equal_range(top); known != end; ++known)
        if (known->second.fits(snapshot))
            return known->second.stack;
    if (shortcuts_.size() == most_shortcuts)
        shortcuts_.clear();
    return shortcuts_.emplace(top, unwind_afresh(snapshot))->second.stack;
}

} // namespace restrack::leaks
