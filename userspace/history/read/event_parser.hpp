// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "store/history.hpp"

#include <memory>

namespace restrack::history {

/// Adds events to a history, from the JSON that this release or any other has written.
class EventParser {
public:
    static constexpr std::size_t longest_event = std::size_t{64} * 1024;
    static constexpr std::size_t deepest_nesting = 8;

    /// Where the JSON comes from. The first release's events name neither their host nor their
    /// load, so this has to tell them apart.
    struct Source {
        std::string name; ///< The file and the lines' prefix.
        TextId host = 0;
        LogId log = none;
        TextId host_of_log = 0;
        unsigned loads = 0;
        std::unordered_map<std::uint64_t, Time> times{};
    };

    explicit EventParser(Writer& writer);
    ~EventParser();

    /// False if the text isn't one JSON object.
    /// @throws cli::Failure if it is one, but no event.
    bool add(std::string_view json, Source& source);

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

} // namespace restrack::history
