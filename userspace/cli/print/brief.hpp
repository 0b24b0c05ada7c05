// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "screen.hpp"

#include <restrack/record.hpp>

namespace restrack::cli {

/// Tells each event in one line. It leaves out the least useful words until the line fits.
class BriefLines {
public:
    explicit BriefLines(Screen screen, bool shows_host = false)
        : screen_(screen), shows_host_(shows_host) {}

    /// Without its end of line.
    [[nodiscard]] std::string line(const Row& event, std::uint64_t nanoseconds);
    [[nodiscard]] std::string line(const Row& event) {
        return line(event, event.number(field::time));
    }

private:
    Screen screen_;
    bool shows_host_;
    std::size_t owner_width_ = 0; ///< Of the widest so far, so that what follows is aligned.
};

} // namespace restrack::cli
