// SPDX-License-Identifier: GPL-2.0

#include "symbols.hpp"

#include "failure.hpp"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace restrack::leaks {
namespace {

template <class T>
using Allocated = std::unique_ptr<T, void (*)(void*)>;

std::string build_id_of(const cli::File& file) {
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(
        elf_begin(file.descriptor(), ELF_C_READ_MMAP, nullptr), elf_end);
    const void* bytes = nullptr;
    const ssize_t size = elf ? dwelf_elf_gnu_build_id(elf.get(), &bytes) : 0;
    std::string text;
    for (ssize_t at = 0; at < size; ++at)
        text += fmt::format("{:02x}", static_cast<const unsigned char*>(bytes)[at]);
    return text;
}

/// Where gdb would look, in the process's root and then in ours. libdw's own search knows only
/// ours, and would ask servers on the network.
int find_debug_file(Dwfl_Module*, void** user_data, const char*, Dwarf_Addr, const char*,
                    const char* link, GElf_Word checksum, char**) {
    const Image& image = *static_cast<const Image*>(*user_data);
    const std::string folder = std::filesystem::path(image.path).parent_path();
    const std::string id = build_id_of(*image.file);
    const cli::File own_root("/", O_PATH);

    // With no checksum, the link is from a debug file to the one that it shares with others.
    if (link && checksum == 0) {
        const SharedFile shared = open_in_root(*image.root, link);
        return shared ? dup(shared->descriptor()) : -1;
    }
    if (id.size() <= 2)
        return -1;
    std::vector<std::string> paths{
        fmt::format("/usr/lib/debug/.build-id/{}/{}.debug", id.substr(0, 2), id.substr(2))};
    if (link)
        for (const std::string& place : {folder, folder + "/.debug", "/usr/lib/debug" + folder})
            paths.push_back(place + '/' + link);
    for (const cli::File* root : {image.root.get(), &own_root})
        for (const std::string& path : paths)
            if (const SharedFile file = open_in_root(*root, path); file && build_id_of(*file) == id)
                return dup(file->descriptor());
    return -1;
}

std::shared_ptr<Dwfl> open_session(const Image& image) {
    static const Dwfl_Callbacks callbacks{nullptr, find_debug_file, nullptr, nullptr};
    std::shared_ptr<Dwfl> session(dwfl_begin(&callbacks), dwfl_end);
    const char* const path = image.path.c_str();
    void** user_data = nullptr;
    if (Dwfl_Module* module =
            dwfl_report_elf(session.get(), path, path, dup(image.file->descriptor()), 0, true)) {
        dwfl_module_info(module, &user_data, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
        *user_data = const_cast<Image*>(&image);
    }
    dwfl_report_end(session.get(), nullptr, nullptr);
    return session;
}

std::string demangled(const char* symbol) {
    // A symbol's version isn't a part of its name.
    std::string name = symbol ? std::string(symbol, std::strcspn(symbol, "@")) : "";
    const Allocated<char> plain(name.starts_with("_Z")
                                    ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                                    : nullptr,
                                std::free);
    return plain ? plain.get() : name;
}

/// In a stripped library the nearest symbol may be another function's.
std::string symbol_at(Dwfl_Module* module, Dwarf_Addr address) {
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char* const name =
        dwfl_module_addrinfo(module, address, &offset, &symbol, nullptr, nullptr, nullptr);
    return name && offset < symbol.st_size ? demangled(name) : "";
}

std::string function_name(Dwarf_Die* die) {
    Dwarf_Attribute attribute;
    const char* const linkage =
        dwarf_formstring(dwarf_attr_integrate(die, DW_AT_linkage_name, &attribute));
    return demangled(linkage ? linkage : dwarf_diename(die));
}

Dwarf_Word number_of(Dwarf_Die* die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/// clang makes no table of the units' addresses.
Dwarf_Die* unit_at(Dwfl_Module* module, Dwarf_Addr address, Dwarf_Addr& bias) {
    Dwarf_Die* unit = nullptr;
    while ((unit = dwfl_module_nextcu(module, unit, &bias)) &&
           dwarf_haspc(unit, address - bias) != 1) {
    }
    return unit;
}

/// The inlined calls that have the address, outermost first. Functions may lie in namespaces,
/// classes and other functions that have no addresses.
bool find_inlined(Dwarf_Die scope, Dwarf_Addr address, std::vector<Dwarf_Die>& calls,
                  int depth = 0) {
    constexpr int deepest = 256;
    Dwarf_Die child;
    for (int end = dwarf_child(&scope, &child); end == 0 && depth < deepest;
         end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) == 1) {
            if (dwarf_tag(&child) == DW_TAG_inlined_subroutine)
                calls.push_back(child);
            find_inlined(child, address, calls, depth + 1);
            return true;
        }
        if (calls.empty() && find_inlined(child, address, calls, depth + 1))
            return true;
    }
    return false;
}

void set_source(Place& place, Dwarf_Die* unit, const char* file, Dwarf_Word line) {
    if (!file || line == 0)
        return;
    Dwarf_Attribute attribute;
    const char* const folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    place.file =
        (std::filesystem::path(folder && folder[0] == '/' ? folder : "") / file).lexically_normal();
    place.line = static_cast<int>(line);
}

} // namespace

std::vector<Place> Symbols::places_of(const Frame& frame) {
    std::shared_ptr<Dwfl>& session = sessions_[frame.image];
    if (!session)
        session = open_session(*frame.image);
    std::vector<Place> places{{frame}};
    Dwfl_Module* const module = dwfl_addrmodule(session.get(), frame.offset);
    if (!module)
        return places;

    Dwarf_Addr bias = 0;
    if (Dwarf_Die* const unit = unit_at(module, frame.offset, bias)) {
        Dwarf_Line* const line = dwarf_getsrc_die(unit, frame.offset - bias);
        int number = 0;
        dwarf_lineno(line, &number);
        set_source(places.back(), unit, dwarf_linesrc(line, nullptr, nullptr), number);

        std::vector<Dwarf_Die> calls;
        Dwarf_Files* files = nullptr;
        dwarf_getsrcfiles(unit, &files, nullptr);
        for (find_inlined(*unit, frame.offset - bias, calls); !calls.empty(); calls.pop_back()) {
            Dwarf_Die* const call = &calls.back();
            places.back().function = function_name(call);
            set_source(places.emplace_back(Place{frame}), unit,
                       dwarf_filesrc(files, number_of(call, DW_AT_call_file), nullptr, nullptr),
                       number_of(call, DW_AT_call_line));
        }
    }
    places.back().function = symbol_at(module, frame.offset);
    return places;
}

} // namespace restrack::leaks
