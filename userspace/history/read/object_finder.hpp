// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "event_parser.hpp"

namespace restrack::history {

/// Finds the events in one host's text: objects on their own or in arrays, on one line or many.
class ObjectFinder {
public:
    ObjectFinder(EventParser& parser, EventParser::Source source)
        : parser_(parser), source_(std::move(source)) {}

    /// Takes a line without its end, or a piece of a long one. Returns false if the start of an
    /// event was left out, because it was cut short and another begins in its place.
    /// @throws cli::Failure
    bool take(std::string_view text, bool ends_line);

    /// Whether the text so far stops in the middle of an event.
    [[nodiscard]] bool is_cut() const { return !object_.empty(); }

private:
    std::size_t skip_to_object(std::string_view text);
    std::size_t read_object(std::string_view text);
    void start_anew();

    EventParser& parser_;
    EventParser::Source source_;

    std::string object_;
    std::size_t depth_ = 0;
    bool is_in_array_ = false;
    bool is_in_string_ = false;
    bool is_escaped_ = false;
    bool was_whole_ = true;
};

} // namespace restrack::history
