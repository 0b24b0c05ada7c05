// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "image.hpp"

#include <map>
#include <vector>

struct Dwfl;

namespace restrack::leaks {

/// What is known of a call. The texts may be empty, and the line 0.
struct Place {
    Frame frame;
    std::string function{};
    std::string file{};
    int line = 0;
};

/// Names frames, from the symbols and the debugging information of their files.
class Symbols {
public:
    /// Innermost first: the functions that were inlined there, and then the one that has the code.
    std::vector<Place> places_of(const Frame& frame);

private:
    std::map<const Image*, std::shared_ptr<Dwfl>> sessions_;
};

} // namespace restrack::leaks
