// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <string>
#include <vector>

struct screen;

namespace restrack::cli {

enum class Look : std::uint8_t { plain, title, heading, selected, alarm };

struct ScreenLine {
    std::string text;
    Look look = Look::plain;
};

struct Size {
    std::size_t rows;
    std::size_t columns;
};

/// A byte that was typed, or one of these.
enum class Key : std::uint16_t {
    enter = '\n',
    escape = 0x1b,
    none = 0x100, ///< The time is up, or the screen needs drawing again.
    end_program,
    up,
    down,
    left,
    right,
    page_up,
    page_down,
    home,
    end,
    backspace,
};

/// The whole terminal, for as long as this lives. A signal that would end the program waits until
/// the terminal is as it was.
class Terminal {
public:
    /// @throws Failure if the terminal is of no known type.
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    [[nodiscard]] Size size() const;

    /// What doesn't fit is cut off.
    void draw(const std::vector<ScreenLine>& lines);

    Key wait_for_key(std::chrono::steady_clock::time_point deadline);

private:
    /// Holds the signals back, and takes ncurses's handlers away again before it lets them go.
    struct HeldSignals {
        HeldSignals();
        HeldSignals(const HeldSignals&) = delete;
        HeldSignals& operator=(const HeldSignals&) = delete;
        ~HeldSignals();

        std::vector<std::pair<int, struct sigaction>> old_actions;
        sigset_t old_mask{};
        sigset_t waiting_mask{};
        int descriptor;
    };

    HeldSignals signals_;
    screen* screen_;
};

} // namespace restrack::cli
