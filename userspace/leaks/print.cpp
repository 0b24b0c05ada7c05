// SPDX-License-Identifier: GPL-2.0

#include "print.hpp"

#include "failure.hpp"
#include "print/amounts.hpp"
#include "print/escape.hpp"
#include "print/json_members.hpp"
#include "symbols.hpp"

#include <restrack/schema.hpp>

#include <algorithm>

namespace restrack::leaks {
namespace {

struct NamedLeak {
    const Leak& leak;
    std::string_view kind;
    bool is_growing;
    std::vector<Place> places{};
};

std::string code_text(const Frame& frame) {
    const std::string& path = frame.image->path;
    return fmt::format("{}+{:#x}", path.substr(path.rfind('/') + 1), frame.offset);
}

void put_as_text(cli::Output& out, const NamedLeak& named) {
    const Leak& leak = named.leak;
    out.put(fmt::format("{} {}{} of {} (pid {}){}\n", leak.count, named.kind,
                        leak.bytes != 0 ? ", " + cli::size_text(leak.bytes) + ',' : "",
                        cli::for_terminal(leak.name), leak.site.pid,
                        named.is_growing ? ", growing" : ""));
    for (const Place& place : named.places) {
        const std::string where = place.line != 0 ? fmt::format("at {}:{}", place.file, place.line)
                                                  : "in " + code_text(place.frame);
        out.put("    " +
                cli::for_terminal((place.function.empty() ? "?" : place.function) + ' ' + where) +
                '\n');
    }
    if (named.places.empty())
        out.put("    (no stack)\n");
}

void put_folded(cli::Output& out, const NamedLeak& named) {
    const auto put_name = [&out](std::string name) {
        std::ranges::replace(name, ';', ':');
        out.put(cli::for_terminal(name) + ';');
    };
    put_name(named.leak.name);
    std::for_each(named.places.rbegin(), named.places.rend(), [&](const auto& place) {
        put_name(place.function.empty() ? code_text(place.frame) : place.function);
    });
    out.put(fmt::format("[{}] {}\n", named.kind, named.leak.count));
}

void put_as_json(cli::Json& json, const NamedLeak& named) {
    const auto put_if_known = [&json](std::string_view key, std::string_view text) {
        if (!text.empty())
            put_text(json, key, text);
    };
    json.begin_object();
    put_if_known("object", named.kind);
    put_number(json, "count", named.leak.count);
    put_number(json, "bytes", named.leak.bytes);
    put_number(json, "pid", named.leak.site.pid);
    put_if_known("comm", named.leak.name);
    json.key("growing");
    json.boolean(named.is_growing);
    json.key("stack");
    json.begin_array();
    for (const Place& place : named.places) {
        json.begin_object();
        put_if_known("function", place.function);
        put_if_known("file", place.file);
        if (place.line != 0)
            put_number(json, "line", place.line);
        put_if_known("module", place.frame.image->path);
        put_number(json, "offset", place.frame.offset);
        json.end_object();
    }
    json.end_array();
    json.end_object();
}

} // namespace

void print_leaks(cli::Output& out, const cli::Options& options, const std::vector<Leak>& leaks,
                 Time start, Time end) {
    Symbols symbols;
    std::map<Frame, std::vector<Place>> known;
    cli::Json json(out, options.pretty);
    if (options.json)
        json.begin_array();
    for (const Leak& leak : leaks) {
        NamedLeak named{leak, describe(leak.site.kind).name, leak.is_growing(start, end)};
        for (const Frame& frame : *leak.site.stack) {
            std::vector<Place>& places = known[frame];
            if (places.empty())
                places = symbols.places_of(frame);
            named.places.insert(named.places.end(), places.begin(), places.end());
        }
        if (options.json)
            put_as_json(json, named);
        else if (options.folded)
            put_folded(out, named);
        else
            put_as_text(out, named);
    }
    if (options.json) {
        json.end_array();
        out.put('\n');
    } else if (leaks.empty() && !options.folded) {
        out.put("Every object that was made has been destroyed.\n");
    }
}

} // namespace restrack::leaks
