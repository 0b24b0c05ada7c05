// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "../decoder.hpp"
#include "cgroup_names.hpp"
#include "ranks.hpp"

#include <map>

namespace restrack::detail {

/// Whether the library adds the field. The module has never heard of those.
constexpr bool is_name(FieldId field) {
    return field.id >= field::job.id;
}

/// Adds the names of jobs and pods to rows. It keeps those that it has found, since a pod's name
/// can't be found once the pod has gone.
class Namer {
public:
    /// The row is the decoder's, and has a cgroup. The names last until the next call.
    void name(const Row& row, Decoder& decoder, Timestamp now);

private:
    using Cgroups = std::map<std::string, CgroupNames, std::less<>>;

    void choose_cgroup(std::string_view path);

    Cgroups cgroups_;
    Cgroups older_cgroups_; ///< Those that aren't asked for again go when cgroups_ is next full.

    // Of the latest row, since most rows have the owner of the one before.
    const Cgroups::value_type* cgroup_ = nullptr;
    std::uint32_t pid_ = 0;
    Rank rank_;
};

} // namespace restrack::detail
