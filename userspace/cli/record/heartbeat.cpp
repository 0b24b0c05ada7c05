// SPDX-License-Identifier: GPL-2.0

#include "heartbeat.hpp"

#include "run_folder.hpp"

#include <unistd.h>

#include <fstream>

namespace restrack::cli {
namespace {

std::string heartbeat_path() {
    return std::string(run_folder) + "/recorder";
}

} // namespace

void Heartbeat::beat() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_)
        return;
    next_ = now + std::chrono::seconds(2);
    // A user's own recorder may not, and isn't the machine's.
    make_run_folder();
    std::ofstream(heartbeat_path()) << getpid() << '\n';
}

void Heartbeat::stop() {
    unlink(heartbeat_path().c_str());
}

std::optional<std::chrono::seconds> Heartbeat::silence() {
    struct stat file {};
    if (stat(heartbeat_path().c_str(), &file) != 0)
        return std::nullopt;
    return std::chrono::seconds(std::max<std::time_t>(std::time(nullptr) - file.st_mtime, 0));
}

} // namespace restrack::cli
