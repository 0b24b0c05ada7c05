// SPDX-License-Identifier: GPL-2.0

#include "lines.hpp"

#include <fmt/core.h>

namespace restrack::cli {

std::string recording_line(std::string_view host, std::string_view after, std::string_view time) {
    return fmt::format(R"({{"event":"recording","format":{},"time":"{}","host":"{}","after":"{}"}})"
                       "\n",
                       recording_format, time, host, after);
}

std::string lost_line(std::string_view host, std::string_view time, std::uint64_t first_seq,
                      const Cursor& last, std::uint64_t count, Worth kept) {
    return fmt::format(R"({{"seq":{},"time":"{}","event":"lost","count":{},"host":"{}",)"
                       R"("cursor":"{}","kept":"{}"}})"
                       "\n",
                       first_seq, time, count, host, last.text(), worth_name(kept));
}

std::optional<Cursor> cursor_in(std::string_view line) {
    const std::string_view cursor = text_in(line, "cursor");
    return Cursor::parse(cursor.empty() ? text_in(line, "after") : cursor);
}

} // namespace restrack::cli
