// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "object_finder.hpp"

#include <functional>
#include <map>

namespace restrack::history {

/// Reads files of events as people gather them. docs/record.md lists the forms. Each thread
/// needs its own.
class Reader {
public:
    /// Gives the next bytes of a file, or none at its end. They last until the next call.
    using Input = std::function<std::string_view()>;
    using Notify = std::function<void(std::string_view)>;

    /// @param notify Is told of each event that is left out because it was cut short.
    Reader(History& history, Notify notify);

    /// @throws cli::Failure, which names the file and the line.
    void read(const std::string& name, const Input& input);

    void read_text(const std::string& name, std::string_view text);

private:
    struct Speaker {
        ObjectFinder finder;
        std::uint64_t last_line = 0;
    };

    void take_block(std::string_view block);
    void take_piece(std::string_view text, bool ends_line);
    [[nodiscard]] bool is_decoration(std::string_view line);
    void choose_speaker(std::string_view& line);
    void tell_of_cut(std::uint64_t line) const;

    Writer writer_;
    EventParser parser_;
    Notify notify_;

    // Of the file that is being read.
    std::string name_;
    std::uint64_t line_ = 0;
    std::string unfinished_;
    bool is_in_line_ = false;
    bool is_in_heading_ = false;
    std::string heading_;
    std::map<std::string, Speaker, std::less<>> speakers_; ///< By the prefix of their lines.
    Speaker* speaker_ = nullptr;
};

} // namespace restrack::history
