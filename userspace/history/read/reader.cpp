// SPDX-License-Identifier: GPL-2.0

#include "reader.hpp"

#include "failure.hpp"

#include <filesystem>

namespace restrack::history {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view json_letters = "{}[]\",";
constexpr std::size_t longest_prefix = 1024;
constexpr std::size_t most_prefixes = 1'000'000;

std::string_view without_blanks(std::string_view line) {
    return line.substr(std::min(line.size(), line.find_first_not_of(" \t")));
}

/// "node12: " as pdsh and clush write it, or "file:" as grep does.
std::string_view prefix_of(std::string_view line) {
    const std::string_view word =
        line.substr(0, line.substr(0, longest_prefix).find_first_of(" \t\"{"));
    const std::size_t colon = word.rfind(':');
    return colon == 0 || colon == word.npos || word.starts_with('[') ? ""
                                                                     : word.substr(0, colon + 1);
}

/// "Mar  9 14:05:07 node12 restrack: ", or the same after any other form of the time.
std::size_t size_of_syslog_header(std::string_view line) {
    const std::size_t start = line.substr(0, longest_prefix).find(" {\"");
    const std::string_view header = line.substr(0, start == line.npos ? 0 : start);
    for (std::size_t at = header.find(':'); at != header.npos; at = header.find(':', at + 1))
        if (at >= 2 && at + 3 < header.size() && header[at + 3] == ':' &&
            std::isdigit(static_cast<unsigned char>(header[at - 1])))
            return header.find(' ', at) == header.npos ? 0 : start + 1;
    return 0;
}

} // namespace

Reader::Reader(History& history, Notify notify)
    : writer_(history), parser_(writer_), notify_(std::move(notify)) {}

void Reader::tell_of_cut(std::uint64_t line) const {
    notify_(fmt::format("{}:{}: an event is cut short, and is left out", name_, line));
}

/// `dshbak` and `clush -b` put a host's name between dashes, and `tail` a file's between arrows.
bool Reader::is_decoration(std::string_view line) {
    if (line.size() >= 4 && line.find_first_not_of('-') == line.npos) {
        is_in_heading_ = !is_in_heading_;
        return true;
    }
    if (std::exchange(is_in_heading_, false) && !line.starts_with('{') && !line.starts_with('[')) {
        heading_ = line.substr(0, std::min(line.find(' '), longest_prefix));
        return is_in_heading_ = true;
    }
    return (line.starts_with("==> ") && line.ends_with(" <==")) ||
           (!line.ends_with('}') && !line.ends_with(']') &&
            line.substr(0, longest_prefix).find("restrack: some events that might") != line.npos);
}

void Reader::choose_speaker(std::string_view& line) {
    std::string_view host = heading_;
    if (!line.empty() && json_letters.find(line[0]) == json_letters.npos) {
        const std::size_t header = size_of_syslog_header(line);
        const std::string_view prefix = header == 0 ? prefix_of(line) : "";
        host = prefix.empty() ? host : prefix.substr(0, prefix.size() - 1);
        line = without_blanks(line.substr(header + prefix.size()));
    }

    auto found = speakers_.find(host);
    if (found == speakers_.end()) {
        if (speakers_.size() == most_prefixes)
            cli::fail("too many hosts: the limit for a file is {}", most_prefixes);
        const std::string stem = std::filesystem::path(name_).stem();
        const EventParser::Source source{name_ + ' ' + std::string(host),
                                         writer_.intern(host.empty() ? stem : host)};
        found = speakers_.emplace(host, Speaker{{parser_, source}}).first;
    }
    speaker_ = &found->second;
}

void Reader::take_piece(std::string_view text, bool ends_line) {
    if (ends_line && text.ends_with('\r'))
        text.remove_suffix(1);
    if (!std::exchange(is_in_line_, !ends_line)) {
        ++line_;
        text = without_blanks(text.substr(text.starts_with(byte_order_mark) ? 3 : 0));
        if (text.empty() && ends_line)
            return;
        if (is_decoration(text))
            return;
        choose_speaker(text);
    }
    const bool was_cut_before = speaker_->finder.is_cut() && text.starts_with('{');
    if (!speaker_->finder.take(text, ends_line))
        tell_of_cut(was_cut_before ? speaker_->last_line : line_);
    speaker_->last_line = line_;
}

void Reader::take_block(std::string_view block) {
    for (std::size_t end; (end = block.find('\n')) != block.npos; block.remove_prefix(end + 1)) {
        if (unfinished_.empty()) {
            take_piece(block.substr(0, end), true);
        } else {
            take_piece(unfinished_.append(block.substr(0, end)), true);
            unfinished_.clear();
        }
    }
    // An array's line has no limit, so it goes on in pieces.
    if (unfinished_.append(block).size() > EventParser::longest_event) {
        take_piece(unfinished_, false);
        unfinished_.clear();
    }
}

void Reader::read(const std::string& name, const Input& input) {
    name_ = name;
    line_ = 0;
    unfinished_ = heading_ = "";
    is_in_line_ = is_in_heading_ = false;
    speakers_.clear();

    const auto naming_the_line = [this](auto step) {
        try {
            step();
        } catch (const cli::Failure& failure) {
            cli::fail("{}:{}: {}", name_, line_, failure.what());
        }
    };
    for (std::string_view block; !(block = input()).empty();)
        naming_the_line([&] { take_block(block); });
    // After a power cut, some file systems end a file with zeros.
    unfinished_.erase(unfinished_.find_last_not_of('\0') + 1);
    // What follows a host's last whole line may be no more than a part of its prefix.
    if (speakers_.empty() || speakers_.contains("") ||
        unfinished_.find_first_of(" {") != std::string::npos)
        naming_the_line([&] { take_piece(unfinished_, true); });

    for (const auto& [host, speaker] : speakers_)
        if (speaker.finder.is_cut())
            tell_of_cut(speaker.last_line);
}

void Reader::read_text(const std::string& name, std::string_view text) {
    read(name, [&text] { return std::exchange(text, {}); });
}

} // namespace restrack::history
