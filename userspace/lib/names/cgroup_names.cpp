// SPDX-License-Identifier: GPL-2.0

#include "cgroup_names.hpp"

#include "cgroup_path.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

namespace restrack::detail {
namespace {

constexpr std::size_t short_id_size = 12;

/// The rest of the name of the folder's entry that has this ending.
std::string entry_ending(const std::string& folder, const std::string& ending) {
    const std::unique_ptr<DIR, int (*)(DIR*)> entries(opendir(folder.c_str()), closedir);
    while (const dirent* entry = entries ? readdir(entries.get()) : nullptr)
        if (const std::string_view name = entry->d_name; name.ends_with(ending))
            return std::string(name.substr(0, name.size() - ending.size()));
    return {};
}

/// The kubelet makes pods/NAMESPACE_NAME_UID and containers/NAME_NAMESPACE_CONTAINER-ID.log.
void name_pod(const CgroupPath& path, CgroupNames& names) {
    const char* const chosen = secure_getenv("RESTRACK_POD_LOGS");
    const std::string pods = chosen ? chosen : "/var/log/pods";
    const std::string pod = entry_ending(pods, '_' + path.pod_uid);
    const std::size_t bar = pod.find('_');
    names.pod = path.pod_uid;
    if (bar == std::string::npos)
        return;
    names.namespace_ = pod.substr(0, bar);
    names.pod = pod.substr(bar + 1);

    const std::string start = names.pod + '_' + names.namespace_ + '_';
    const std::string log = entry_ending("/var/log/containers", '-' + path.container_id + ".log");
    if (log.starts_with(start))
        names.container = log.substr(start.size());
}

/// A SLUID doesn't hold the job's id, but the step's daemon is titled "slurmstepd: [JOB.STEP]".
void name_job(const CgroupPath& path, CgroupNames& names) {
    constexpr std::string_view start = "slurmstepd: [";
    const std::string pids = contents_of("/sys/fs/cgroup" + path.step_path + "/slurm/cgroup.procs");
    const std::string title = contents_of("/proc/" + pids.substr(0, pids.find('\n')) + "/cmdline");
    if (!title.starts_with(start))
        return;
    const std::string id = title.substr(start.size(), title.find('.') - start.size());
    if (whole_number(id))
        names.job = id;
}

} // namespace

std::string contents_of(const std::string& path) {
    std::string text;
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return text;
    char block[4096];
    for (ssize_t size; (size = read(file, block, sizeof(block))) > 0;)
        text.append(block, size);
    close(file);
    return text;
}

CgroupNames CgroupNames::find(std::string_view text) {
    const CgroupPath path = CgroupPath::parse(text);
    CgroupNames names{path.job,  path.step, {}, {}, path.container_id.substr(0, short_id_size),
                      path.unit, path.task};
    if (!path.pod_uid.empty())
        name_pod(path, names);
    if (!path.step.empty() && !whole_number(path.job))
        name_job(path, names);
    return names;
}

} // namespace restrack::detail
