// SPDX-License-Identifier: GPL-2.0

#include "brief.hpp"

#include "escape.hpp"
#include "phrases.hpp"
#include "timestamp.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace restrack::cli {
namespace {

std::string spaced(const std::string& word) {
    return word.empty() ? word : word + ' ';
}

std::string owner_of(const Row& event, bool with_name) {
    const std::string name = for_terminal(event.text(field::comm));
    if (!event.has(field::pid))
        return name.empty() ? "" : '[' + name + "] ";
    const std::string rank =
        event.has(field::rank) ? fmt::format("rank {} ", event.number(field::rank)) : "";
    return fmt::format("{}{}[{}] ", rank, with_name ? name : "", event.number(field::pid));
}

Colour colour_of(const Row& event) {
    const auto type = event.get(field::event);
    if (type == EventType::error || type == EventType::failed || event.has(field::signal))
        return Colour::red;
    const bool is_notable = type == EventType::lost || type == EventType::missed ||
                            type == EventType::exit || event.has(field::gid_type) ||
                            event.get(field::object) == ObjectType::dev;
    return is_notable ? Colour::yellow : Colour::none;
}

} // namespace

std::string BriefLines::line(const Row& event, std::uint64_t nanoseconds) {
    const auto type = event.get(field::event);
    const std::string time = spaced(clock_text(nanoseconds));
    const std::string host = shows_host_ ? spaced(for_terminal(event.text(field::host))) : "";
    std::string owner = owner_of(event, true);
    std::string device =
        type == EventType::exit ? "" : spaced(for_terminal(event.text(field::dev_name)));
    std::string what = event_phrase(event);
    if (event.number(field::count) > 1 && type != EventType::lost)
        what += fmt::format(" (x{})", event.number(field::count));

    const auto width = [&] { return width_of(time + host + owner + device + what); };
    if (width() > screen_.width && event.has(field::comm))
        device.clear();
    if (width() > screen_.width)
        owner = owner_of(event, false);
    const auto room = [&] { return screen_.width - std::min(screen_.width, width()); };

    owner_width_ = std::max(owner_width_, std::min(width_of(owner), screen_.width / 3));
    if (width_of(owner) < owner_width_)
        owner.append(std::min(owner_width_ - width_of(owner), room()), ' ');
    std::string workload = workload_phrase(event);
    workload = workload.empty() || width_of(workload) + 2 > room() ? "" : "  " + workload;

    if (width() > screen_.width)
        return screen_.paint(colour_of(event),
                             start_of(time + host + owner + device + what, screen_.width));
    return screen_.paint(Colour::faint, time) + host + owner + device +
           screen_.paint(colour_of(event), what) + screen_.paint(Colour::faint, workload);
}

} // namespace restrack::cli
