// SPDX-License-Identifier: GPL-2.0

#include "terminal.hpp"

#include "failure.hpp"
#include "print/screen.hpp"

#define NCURSES_NOMACROS
#include <curses.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>

namespace restrack::cli {
namespace {

constexpr int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2};
constexpr int escape_delay_ms = 50;

constexpr std::pair<int, Key> special_keys[] = {
    {KEY_UP, Key::up},         {KEY_DOWN, Key::down},
    {KEY_LEFT, Key::left},     {KEY_RIGHT, Key::right},
    {KEY_PPAGE, Key::page_up}, {KEY_NPAGE, Key::page_down},
    {KEY_HOME, Key::home},     {KEY_END, Key::end},
    {KEY_ENTER, Key::enter},   {KEY_BACKSPACE, Key::backspace},
    {'\b', Key::backspace},    {0x7f, Key::backspace},
};

Key key_of(int code) {
    for (const auto& [special, key] : special_keys)
        if (special == code)
            return key;
    return code < static_cast<int>(Key::none) ? static_cast<Key>(code) : Key::none;
}

void define_colours() {
    if (colour_is_unwanted() || start_color() == ERR)
        return;
    use_default_colors();
    init_pair(static_cast<short>(Look::heading), COLOR_CYAN, -1);
    init_pair(static_cast<short>(Look::alarm), COLOR_RED, -1);
}

attr_t attributes_of(Look look) {
    switch (look) {
    case Look::title:
        return A_BOLD;
    case Look::heading:
        return A_BOLD | COLOR_PAIR(static_cast<int>(look));
    case Look::selected:
        return A_REVERSE;
    case Look::alarm:
        return COLOR_PAIR(static_cast<int>(look));
    default:
        return A_NORMAL;
    }
}

} // namespace

Terminal::HeldSignals::HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int number : endings) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        old_actions.emplace_back(number, action);
        if (action.sa_handler != SIG_IGN)
            sigaddset(&held, number);
    }
    descriptor = signalfd(-1, &held, SFD_CLOEXEC);
    if (descriptor < 0)
        fail("cannot watch for signals: {}", std::strerror(errno));
    sigprocmask(SIG_BLOCK, &held, &old_mask);

    // A resize comes only during the wait, so that none slips in just before it.
    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    sigprocmask(SIG_BLOCK, &held, &waiting_mask);
}

Terminal::HeldSignals::~HeldSignals() {
    close(descriptor);
    for (const auto& [number, action] : old_actions)
        sigaction(number, &action, nullptr);
    sigprocmask(SIG_SETMASK, &old_mask, nullptr);
}

Terminal::Terminal() {
    std::setlocale(LC_CTYPE, "");
    screen_ = newterm(nullptr, stdout, stdin);
    if (!screen_) {
        const char* type = std::getenv("TERM");
        fail("unknown terminal type '{}': set TERM, or use 'top batch'", type ? type : "");
    }
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(escape_delay_ms);
    curs_set(0);
    define_colours();
}

Terminal::~Terminal() {
    endwin();
    delscreen(screen_);
}

Size Terminal::size() const {
    return {static_cast<std::size_t>(LINES), static_cast<std::size_t>(COLS)};
}

void Terminal::draw(const std::vector<ScreenLine>& lines) {
    for (int row = 0; row < LINES; ++row) {
        // This also wipes what wrapped from the row above.
        move(row, 0);
        clrtobot();
        if (static_cast<std::size_t>(row) >= lines.size())
            break;
        const ScreenLine& line = lines[row];
        attrset(static_cast<int>(attributes_of(line.look)));
        addstr(line.text.c_str());
        if (line.look == Look::selected)
            mvchgat(row, 0, -1, A_REVERSE, 0, nullptr);
    }
    refresh();
}

Key Terminal::wait_for_key(std::chrono::steady_clock::time_point deadline) {
    using namespace std::chrono;
    if (const int code = getch(); code != ERR)
        return key_of(code);

    const nanoseconds left = std::max<nanoseconds>(deadline - steady_clock::now(), 0ns);
    const timespec limit{duration_cast<seconds>(left).count(), (left % 1s).count()};
    pollfd ready[] = {{STDIN_FILENO, POLLIN, 0}, {signals_.descriptor, POLLIN, 0}};
    ppoll(ready, std::size(ready), &limit, &signals_.waiting_mask);
    if ((ready[0].revents & ~POLLIN) != 0 || ready[1].revents != 0)
        return Key::end_program;
    const int code = getch();
    return code == ERR ? Key::none : key_of(code);
}

} // namespace restrack::cli
