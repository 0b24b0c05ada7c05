// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "unwinder.hpp"

namespace restrack::leaks {

/// A place in a process that makes objects of one kind.
struct Site {
    int pid;
    Kind kind;
    const Stack* stack;

    // NOLINTNEXTLINE(modernize-use-nullptr): it means the 0 that the compiler compares with.
    auto operator<=>(const Site&) const = default;
};

struct Leak {
    Site site{};
    std::string name; ///< The process's.
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    std::set<Time> births; ///< To a tenth of a second.

    /// Whether some are from each third of the watch, unlike a pool or the work in progress.
    [[nodiscard]] bool is_growing(Time start, Time end) const;
};

/// The objects that their programs haven't destroyed.
class Survivors {
public:
    void add(const ObjectKey& object, const Site& site, const std::string& name,
             std::uint64_t bytes, Time time);
    void remove(const Gone& gone);

    /// For when destroys may have been missed. Drops those that the module doesn't list.
    /// @throws Error
    void confirm();

    /// The most numerous first.
    [[nodiscard]] std::vector<Leak> leaks() const;

private:
    struct Live {
        Site site;
        const std::string* name;
        std::uint64_t bytes;
        Time born;
    };

    static void count(std::map<Site, Leak>& leaks, const Live& object);

    std::map<ObjectKey, Live> live_;
    std::map<Site, Leak> left_to_exits_;
    std::set<std::string> names_;
};

} // namespace restrack::leaks
