// SPDX-License-Identifier: GPL-2.0

#include "history.hpp"

#include "failure.hpp"

namespace restrack::history {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 20;
/// The count is shared between threads, and so raised only by this many at a time.
constexpr std::size_t counted_together = 4096;

} // namespace

Writer::Writer(History& history) : history_(history) {
    const std::lock_guard guard(history_.lock_);
    batch_ = &history_.batches_.emplace_back();
}

TextId Writer::intern(std::string_view text) {
    if (const auto found = known_texts_.find(text); found != known_texts_.end())
        return found->second;
    const std::lock_guard guard(history_.lock_);
    const TextId id = history_.texts.intern(text);
    known_texts_.emplace(history_.texts[id], id);
    return id;
}

LogId Writer::find_log(std::string_view key, bool is_load, TextId host) {
    const TextId load = is_load ? intern(key) : 0;
    const std::lock_guard guard(history_.lock_);
    const auto [found, is_new] =
        history_.logs_by_key_.try_emplace(std::string(key), history_.logs_.size());
    if (is_new)
        history_.logs_.push_back({load, host});
    return found->second;
}

void Writer::add(LogId log, LineKind kind, std::uint64_t seq, Time time, const Values& values) {
    if (batch_->lines.size() % counted_together == 0 &&
        (history_.line_count_ += counted_together) > History::most_lines)
        cli::fail("too many events: the limit is {}", History::most_lines);
    Values::Packed packed;
    const std::size_t size = values.pack(packed);
    if (batch_->blocks.empty() || batch_->blocks.back().size() + size > block_size)
        batch_->blocks.emplace_back().reserve(block_size);

    std::vector<std::uint8_t>& block = batch_->blocks.back();
    block.insert(block.end(), packed.begin(), packed.begin() + size);
    batch_->lines.push_back({seq, time, &block[block.size() - size], log, kind,
                             values.get(field::event) == EventType::missed});
}

} // namespace restrack::history
