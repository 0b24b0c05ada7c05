// SPDX-License-Identifier: GPL-2.0

#include "thinning.hpp"

#include "lines.hpp"

#include <charconv>
#include <utility>

namespace restrack::cli {
namespace {

constexpr std::size_t block_size = std::size_t{256} * 1024;

/// 0 if the line lacks the member.
std::uint64_t number_in(std::string_view line, std::string_view start) {
    std::uint64_t number = 0;
    if (const std::size_t at = line.find(start); at != std::string_view::npos)
        std::from_chars(line.data() + at + start.size(), line.data() + line.size(), number);
    return number;
}

class Thinner {
public:
    Thinner(File& to, Worth kept) : to_(to), kept_(kept) {}

    void take(std::string_view line) {
        // The load changes only at one of the other lines, so an event's cursor needn't be found.
        if (!line.starts_with(R"({"seq":)") || text_in(line, "event") == "lost")
            take_other(line);
        else if (worth_of(line) >= kept_)
            keep(line);
        else
            drop(line, 0, 1);
    }

    void finish() {
        end_load();
        to_.append(text_);
    }

private:
    void take_other(std::string_view line) {
        const std::optional<Cursor> cursor = cursor_in(line);
        if (!cursor)
            return;
        if (cursor->load != load_)
            end_load();
        load_ = cursor->load;

        // The first mark gives the file's format, and the last how long the recording went on.
        const std::optional<Worth> kept_before = find_worth(text_in(line, "kept"));
        if (line.starts_with(R"({"event":"recording")"))
            (std::exchange(is_first_, false) ? text_ : last_mark_).assign(line).push_back('\n');
        else if (kept_before && kept_before <= kept_)
            drop(line, cursor->seq, number_in(line, R"("count":)"));
        else if (worth_of(line) >= kept_)
            keep(line);
    }

    void keep(std::string_view line) {
        text_.append(line).push_back('\n');
        if (text_.size() >= block_size)
            to_.append(std::exchange(text_, {}));
    }

    void drop(std::string_view line, std::uint64_t last_seq, std::uint64_t count) {
        const std::uint64_t seq = number_in(line, R"("seq":)");
        if (count_ == 0 || seq < first_seq_) {
            first_seq_ = seq;
            host_ = text_in(line, "host");
            time_ = text_in(line, "time");
        }
        last_seq_ = std::max({last_seq_, last_seq, seq});
        count_ += count;
    }

    void end_load() {
        if (count_ != 0)
            text_ += lost_line(host_, time_, first_seq_, {load_, last_seq_}, count_, kept_);
        text_ += std::exchange(last_mark_, {});
        count_ = last_seq_ = 0;
    }

    File& to_;
    Worth kept_;
    std::string text_;
    bool is_first_ = true;

    // Of the load whose lines are being read.
    std::string load_, host_, time_, last_mark_;
    std::uint64_t first_seq_ = 0, last_seq_ = 0, count_ = 0;
};

} // namespace

void copy_thinned(const File& from, File& to, Worth kept) {
    Thinner thinner(to, kept);
    from.for_each_line([&](std::string_view line) { thinner.take(line); });
    thinner.finish();
}

} // namespace restrack::cli
