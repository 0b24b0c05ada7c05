// SPDX-License-Identifier: GPL-2.0

#include "output.hpp"

namespace restrack::cli {

Output::Output(Sink sink)
    : sink_(std::move(sink)), buffer_(new char[capacity]), cursor_(buffer_.get()),
      end_(cursor_ + capacity) {}

void Output::flush() {
    const std::string_view pending(buffer_.get(), cursor_ - buffer_.get());
    cursor_ = buffer_.get();
    if (!pending.empty())
        sink_(pending);
}

void Output::put(std::string_view text) {
    while (!text.empty()) {
        char* const at = room(1);
        const std::size_t copied = text.copy(at, end_ - at);
        cursor_ = at + copied;
        text.remove_prefix(copied);
    }
}

} // namespace restrack::cli
