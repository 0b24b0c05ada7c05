// SPDX-License-Identifier: GPL-2.0

#include "cgroup_path.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <vector>

namespace restrack::detail {
namespace {

using Text = std::string_view;
using Parts = std::span<const Text>;

constexpr Text hex_digits = "0123456789abcdef";
constexpr std::size_t container_id_size = 64;

bool is_made_of(Text text, std::size_t size, Text letters) {
    return text.size() == size && text.find_first_not_of(letters) == Text::npos;
}

/// Empty unless the text has that start and that end.
Text between(Text start, Text text, Text end = "") {
    if (text.size() <= start.size() + end.size() || !text.starts_with(start) ||
        !text.ends_with(end))
        return {};
    return text.substr(start.size(), text.size() - start.size() - end.size());
}

std::vector<Text> split(Text path) {
    std::vector<Text> parts;
    while (path.starts_with('/')) {
        parts.push_back(path.substr(1, path.find('/', 1) - 1));
        path.remove_prefix(1 + parts.back().size());
    }
    return parts;
}

Text unit_of(Parts parts) {
    for (Text part : parts) {
        if (part.ends_with(".slice"))
            continue;
        // systemd puts this before a name that a controller's files could have.
        part.remove_prefix(part.starts_with('_') ? 1 : 0);
        for (const Text type : {".service", ".scope", ".socket", ".mount", ".swap"})
            if (!between("", part, type).empty())
                return part;
        break;
    }
    return {};
}

/// Whether Slurm keeps its jobs right below this path: under cgroup v2, or under v1.
bool holds_slurm_jobs(Parts above) {
    if (above.size() == 2 && whole_number(between("uid_", above[1])))
        return above[0] == "slurm" || above[0].starts_with("slurm_");
    return !above.empty() &&
           (above.back() == "slurmstepd.scope" || above.back().ends_with("_slurmstepd.scope"));
}

/// Reads JOB/step_STEP[/user/task_N].
void read_slurm(Text path, Parts parts, CgroupPath& names) {
    const Text id = between("job_", parts[0]);
    if (whole_number(id))
        names.job = id;
    else if (is_made_of(between("s", parts[0]), 13, "0123456789ABCDEFGHJKMNPQRSTVWXYZ"))
        names.job = parts[0];

    const Text step = names.job.empty() || parts.size() < 2 ? "" : between("step_", parts[1]);
    if (!whole_number(step) && step != "batch" && step != "extern" && step != "interactive")
        return;
    names.step = step;
    names.step_path = Text(path.data(), parts[1].data() + parts[1].size());
    // The other steps have one task, which is no rank.
    if (whole_number(step) && parts.size() >= 4 && parts[2] == "user")
        names.task = whole_number(between("task_", parts[3]));
}

/// A static pod's UID is a hash.
bool is_pod_uid(Text text) {
    std::string digits(text);
    const bool has_dashes = text.size() == 36 && text[8] == '-' && text[13] == '-' &&
                            text[18] == '-' && text[23] == '-';
    if (has_dashes)
        std::erase(digits, '-');
    return is_made_of(digits, 32, hex_digits);
}

std::string pod_uid_in(Parts above, Text part) {
    const auto is_below = [above](std::size_t depth, Text name) {
        return above.size() >= depth && above[above.size() - depth] == name;
    };
    std::string uid;
    if (is_below(1, "kubepods") ||
        (is_below(2, "kubepods") && (is_below(1, "burstable") || is_below(1, "besteffort"))))
        uid = between("pod", part);

    // A slice's name starts with its parent's.
    const Text parent = above.empty() ? "" : between("", above.back(), ".slice");
    if (parent.find("kubepods") != Text::npos) {
        uid = between(std::string(parent) + "-pod", part, ".slice");
        std::ranges::replace(uid, '_', '-');
    }
    return is_pod_uid(uid) ? uid : "";
}

Text container_id_in(Text part, bool may_be_bare) {
    if (may_be_bare && is_made_of(part, container_id_size, hex_digits))
        return part;
    for (const Text runtime : {"docker-", "libpod-", "libpod-payload-", "cri-containerd-", "crio-"})
        for (const Text id : {between(runtime, part), between(runtime, part, ".scope")})
            if (is_made_of(id, container_id_size, hex_digits))
                return id;
    return {};
}

} // namespace

std::optional<std::uint32_t> whole_number(Text text) {
    std::uint32_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

CgroupPath CgroupPath::parse(Text path) {
    const std::vector<Text> all = split(path);
    const Parts parts(all);
    CgroupPath names;
    // Such a path leads out of the reader's cgroup namespace, and its start is missing.
    if (std::ranges::count(parts, "..") == 0)
        names.unit = unit_of(parts);

    // Users make their own cgroups there, and could pass for somebody else's job or pod.
    const bool is_delegated = names.unit.starts_with("user@");
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const Text above = at == 0 ? "" : parts[at - 1];
        const bool is_in_pod = !names.pod_uid.empty();
        if (!is_delegated && names.job.empty() && holds_slurm_jobs(parts.first(at)))
            read_slurm(path, parts.subspan(at), names);
        if (is_in_pod && !names.container_id.empty())
            continue;
        if (!is_delegated && !is_in_pod && names.job.empty())
            names.pod_uid = pod_uid_in(parts.first(at), parts[at]);
        // A cluster may itself run in a container, which isn't the pod's.
        if (!is_in_pod && !names.pod_uid.empty())
            names.container_id.clear();
        else if (names.container_id.empty())
            names.container_id = container_id_in(parts[at], is_in_pod || above == "docker");
    }
    return names;
}

} // namespace restrack::detail
