// SPDX-License-Identifier: GPL-2.0

#include "dashboard.hpp"

#include "print/escape.hpp"
#include "views/arguments.hpp"

#include <algorithm>
#include <utility>

namespace restrack::cli {
namespace {

constexpr std::size_t longest_search = 256;

constexpr Key letter(char typed) {
    return static_cast<Key>(typed);
}

bool is_same(const Usage& a, const Usage& b, Grouping grouping) {
    const FieldId key = key_of(grouping);
    return a.has(field::kernel) == b.has(field::kernel) && a.number(key) == b.number(key) &&
           a.text(key) == b.text(key) && a.text(field::namespace_) == b.text(field::namespace_);
}

const Measure* beside(const Measure* measure, std::size_t steps) {
    const auto all = measures();
    // A count that is shown only as the sort key has no place among them: go on from the first.
    const auto place = static_cast<std::size_t>(measure - all.data());
    return &all[((place < all.size() ? place : 0) + steps) % all.size()];
}

/// Jobs and pods take their turn only on a machine that has some.
Grouping after(Grouping grouping, std::span<const Usage> owners) {
    for (const Grouping next : groupings)
        if (next > grouping &&
            (next <= Grouping::uid ||
             std::ranges::any_of(owners, [next](auto& owner) { return owner.has(key_of(next)); })))
            return next;
    return Grouping::process;
}

} // namespace

Dashboard::Dashboard(const Sample& sample, Ranking ranking, Opener opener)
    : sample_(sample), ranking_(std::move(ranking)), opener_(std::move(opener)) {
    rank();
}

void Dashboard::refresh() {
    rank();
    if (opened_)
        objects_ = opener_(*opened_, ranking_.grouping);
}

void Dashboard::rank() {
    const std::vector<Entry> before =
        std::exchange(entries_, ranking_.rank(sample_.owners, sample_.meter));
    if (follows_selection_ && selected_ < before.size()) {
        const auto same = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return is_same(entry.usage, before[selected_].usage, ranking_.grouping);
        });
        if (same != entries_.end())
            selected_ = same - entries_.begin();
    }
    selected_ = std::min(selected_, std::max<std::size_t>(entries_.size(), 1) - 1);
}

bool Dashboard::press(Key key) {
    if (key == Key::end_program || (key == letter('q') && !is_searching_))
        return false;
    if (is_searching_)
        edit_search(key);
    else if (opened_)
        press_in_objects(key);
    else
        press_in_list(key);
    return true;
}

void Dashboard::edit_search(Key key) {
    std::string& search = ranking_.search;
    if (key == Key::enter || key == Key::escape)
        is_searching_ = false;
    if (key == Key::escape) {
        search.clear();
    } else if (key == Key::backspace) {
        while (search.size() > 1 && (search.back() & 0xc0) == 0x80)
            search.pop_back();
        if (!search.empty())
            search.pop_back();
    } else if (key >= letter(' ') && key < Key::none && search.size() < longest_search) {
        search += static_cast<char>(key);
    }
    rank();
}

bool Dashboard::move_by(Key key, std::size_t& position, std::size_t count) const {
    if (key == Key::up || key == letter('k'))
        position -= std::min<std::size_t>(position, 1);
    else if (key == Key::down || key == letter('j'))
        ++position;
    else if (key == Key::page_up)
        position -= std::min(position, page_);
    else if (key == Key::page_down)
        position += page_;
    else if (key == Key::home)
        position = 0;
    else if (key == Key::end)
        position = count;
    else
        return false;
    position = std::min(position, std::max<std::size_t>(count, 1) - 1);
    return true;
}

void Dashboard::press_in_list(Key key) {
    if (move_by(key, selected_, entries_.size())) {
        follows_selection_ = key != Key::home;
        return;
    }
    if (key == Key::enter && !entries_.empty()) {
        opened_ = entries_[selected_].usage;
        first_object_ = 0;
        refresh();
        return;
    }

    if (key == Key::right || key == letter('s'))
        ranking_.sort = beside(ranking_.sort, 1);
    else if (key == Key::left || key == letter('S'))
        ranking_.sort = beside(ranking_.sort, measures().size() - 1);
    else if (key == letter('b'))
        ranking_.grouping = after(ranking_.grouping, sample_.owners);
    else if (key == letter('/'))
        is_searching_ = true;
    else if (key == Key::escape)
        ranking_.search.clear();
    else
        return;
    selected_ = 0;
    follows_selection_ = false;
    rank();
}

void Dashboard::press_in_objects(Key key) {
    if (key == Key::escape || key == Key::backspace || key == Key::left || key == Key::enter)
        opened_.reset();
    else
        move_by(key, first_object_, objects_.size());
}

std::vector<ScreenLine> Dashboard::frame(Size size) {
    // The title, the headings, one row and the footer come before the errors do.
    constexpr std::size_t fixed_rows = 3;
    const std::size_t rows = std::max(size.rows, fixed_rows + 1);
    const std::size_t error_rows = rows >= 12 ? rows / 4 : 0;
    page_ = rows - fixed_rows - error_rows;

    std::vector<ScreenLine> lines;
    if (sample_.problem.empty())
        lines.push_back({fmt::format("restrack top: {}; by {}, sort {}", sample_.headline(),
                                     grouping_name(ranking_.grouping), ranking_.sort->name),
                         Look::title});
    else
        lines.push_back({sample_.headline(), Look::alarm});
    opened_ ? add_objects(lines) : add_list(lines, size.columns);
    lines.resize(rows - 1 - error_rows);
    add_errors(lines, error_rows);
    lines.push_back({footer(), Look::heading});
    lines.resize(size.rows);
    return lines;
}

void Dashboard::add_list(std::vector<ScreenLine>& lines, std::size_t width) {
    const Lines table = ranking_.lines(entries_, width);
    const std::size_t last_start = entries_.size() - std::min(entries_.size(), page_);
    first_shown_ = std::clamp(std::min(first_shown_, last_start),
                              selected_ - std::min(selected_, page_ - 1), selected_);

    lines.push_back({table[0], Look::heading});
    for (std::size_t at = first_shown_; at < std::min(entries_.size(), first_shown_ + page_);
         ++at) {
        const bool holds_up_removal = entries_[at].usage.has(field::removing);
        const Look look = holds_up_removal ? Look::alarm : Look::plain;
        lines.push_back({table[at + 1], at == selected_ ? Look::selected : look});
    }
}

void Dashboard::add_objects(std::vector<ScreenLine>& lines) {
    const std::size_t room = page_ + 1;
    first_object_ = std::min(first_object_, objects_.size() - std::min(objects_.size(), room));
    for (std::size_t at = first_object_; at < std::min(objects_.size(), first_object_ + room); ++at)
        lines.push_back({objects_[at], at == 0 ? Look::heading : Look::plain});
}

void Dashboard::add_errors(std::vector<ScreenLine>& lines, std::size_t rows) const {
    if (rows == 0)
        return;
    const std::size_t end = lines.size() + rows;
    const std::string reason = sample_.no_log.empty() ? "none" : sample_.no_log;
    lines.push_back(
        {sample_.errors.empty() ? "Latest errors: " + reason : "Latest errors", Look::heading});
    for (const std::string& error : sample_.errors)
        lines.push_back({error, Look::alarm});
    lines.resize(end);
}

std::string Dashboard::footer() const {
    const std::string search = for_terminal(ranking_.search);
    if (is_searching_)
        return "Filter: " + search + '_';
    if (opened_)
        return "q quit   Esc back   Up/Down scroll";
    if (!search.empty())
        return "q quit   Enter objects   s sort   b group   Esc clear the filter: " + search;
    return "q quit   Enter objects   s sort   b group   / filter   Up/Down select";
}

} // namespace restrack::cli
