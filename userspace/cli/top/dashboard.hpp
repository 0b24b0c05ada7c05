// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "ranking.hpp"
#include "sampler.hpp"
#include "terminal.hpp"

#include <functional>

namespace restrack::cli {

/// What top shows and how keys change it. It knows neither the terminal nor the module.
class Dashboard {
public:
    using Opener = std::function<Lines(const Usage&, Grouping)>;

    Dashboard(const Sample& sample, Ranking ranking, Opener opener);

    /// Call it whenever the sample has changed.
    void refresh();

    /// False if the key means to quit.
    bool press(Key key);

    /// No more lines than the screen has rows.
    std::vector<ScreenLine> frame(Size size);

private:
    void rank();
    void edit_search(Key key);
    bool move_by(Key key, std::size_t& position, std::size_t count) const;
    void press_in_list(Key key);
    void press_in_objects(Key key);

    void add_list(std::vector<ScreenLine>& lines, std::size_t width);
    void add_objects(std::vector<ScreenLine>& lines);
    void add_errors(std::vector<ScreenLine>& lines, std::size_t rows) const;
    [[nodiscard]] std::string footer() const;

    const Sample& sample_;
    Ranking ranking_;
    Opener opener_;
    std::vector<Entry> entries_;

    std::size_t selected_ = 0;
    bool follows_selection_ = false; ///< Until it is moved, the selection stays on the first row.
    std::size_t first_shown_ = 0;
    std::size_t page_ = 1;
    bool is_searching_ = false;

    std::optional<Usage> opened_;
    Lines objects_;
    std::size_t first_object_ = 0;
};

} // namespace restrack::cli
