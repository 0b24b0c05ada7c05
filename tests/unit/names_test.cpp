// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "names/cgroup_path.hpp"
#include "names/ranks.hpp"

#include <random>
#include <vector>

using namespace restrack::detail;
using namespace std::string_literals;

namespace {

const std::string id(64, 'a');
const std::string uid = "0b5a3c1e-7d42-4f6a-9c1b-2e8d5f7a9b30";
const std::string slice_uid = "0b5a3c1e_7d42_4f6a_9c1b_2e8d5f7a9b30";

/// All but the unit.
std::string names_in(const std::string& text) {
    const CgroupPath path = CgroupPath::parse(text);
    std::string names;
    for (const std::string& name :
         {path.job, path.step, path.task ? std::to_string(*path.task) : "",
          path.pod_uid == uid ? "POD"s : path.pod_uid,
          path.container_id == id ? "ID"s : path.container_id})
        if (!name.empty())
            names += (names.empty() ? "" : " ") + name;
    return names;
}

} // namespace

TEST_CASE("a cgroup's path names its job, pod and container") {
    const std::string slurm = "/system.slice/slurmstepd.scope";
    const std::string pod =
        "/kubepods.slice/kubepods-burstable.slice/kubepods-burstable-pod" + slice_uid + ".slice";
    const std::string user = "/user.slice/user-7.slice/user@7.service";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {slurm + "/job_4711/step_0/user/task_5", "4711 0 5"},
        {"/hpc.slice/n1_slurmstepd.scope/job_2/step_batch/user/task_0", "2 batch"},
        {slurm + "/job_2/step_1/user/task_special", "2 1"},
        {slurm + "/sEKNKTV3WPV500/step_extern/slurm", "sEKNKTV3WPV500 extern"},
        {pod + "/cri-containerd-" + id + ".scope", "POD ID"},
        {pod + "/crio-" + id + ".scope/container", "POD ID"},
        {pod + "/crio-conmon-" + id + ".scope", "POD"},
        {"/kubepods.slice/kubepods-pod" + slice_uid + ".slice", "POD"},
        {"/kubelet.slice/kubelet-kubepods.slice/kubelet-kubepods-pod" + slice_uid + ".slice",
         "POD"},
        {"/kubepods/besteffort/pod" + uid + '/' + id, "POD ID"},
        {"/docker/" + std::string(64, 'b') + "/kubepods/pod" + uid + "/crio-" + id, "POD ID"},
        {"/kubepods/pod" + uid + '/' + id + slurm + "/job_3/step_0", "3 0 POD ID"},
        {"/system.slice/docker-" + id + ".scope", "ID"},
        {"/docker/" + id, "ID"},
        {user + "/user.slice/libpod-" + id + ".scope/container", "ID"},
        {"/machine.slice/libpod-conmon-" + id + ".scope", ""},
        {"/slurm/uid_1000/job_4711/step_3", "4711 3"},
        {"/slurm_n1/uid_0/job_2/step_batch", "2 batch"},
        {"/slurm/uid_1000", ""},
        {"/home/slurm/uid_1000/job_4711", ""},
        {slurm + "/system", ""},
        {slurm + "/job_x/step_0", ""},
        {"/job_4711/step_0", ""},
        {"/myslurmstepd.scope/job_1", ""},
        {"/kubepods/podcast/" + id, ""},
        {user + "/slurmstepd.scope/job_4711/step_0", ""},
        {user + "/kubepods/pod" + uid, ""},
    };
    for (const auto& [path, names] : cases) {
        INFO(path);
        CHECK(names_in(path) == names);
    }
}

TEST_CASE("a unit is the first part of a path below its slices") {
    CHECK(CgroupPath::parse("/system.slice/a.slice/nfs.service/x.scope").unit == "nfs.service");
    CHECK(CgroupPath::parse("/system.slice/_cpu.service").unit == "cpu.service");
    for (const char* path : {"/", "/system.slice", "/mine/a.service", "/../a.service", "/.service"})
        CHECK(CgroupPath::parse(path).unit.empty());
}

TEST_CASE("a path that is damaged gets no name that isn't in it") {
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string text =
            "/system.slice/slurmstepd.scope/job_4711/step_0/user/task_5/docker/" + id;
        for (int cuts = 0; cuts < 3; ++cuts)
            text.erase(random() % text.size(), random() % 4);
        const CgroupPath path = CgroupPath::parse(text);
        REQUIRE((path.job.empty() || (text + '/').find("/job_" + path.job + '/') != text.npos));
        REQUIRE((path.container_id.empty() || path.container_id == id));
    }
}

TEST_CASE("the innermost launcher gives the rank") {
    CHECK(rank_in("SLURM_PROCID=1\0LOCAL_RANK=2\0RANK=17\0"s) == 17U);
    CHECK(rank_in("SLURM_PROCID=0\0PMIX_RANK=3\0OMPI_COMM_WORLD_RANK=3"s) == 3U);
    CHECK(rank_in("RANK=-1\0SLURM_PROCID=4\0"s) == 4U);
    CHECK_FALSE(rank_in("MY_RANK=1\0X=RANK=2\0RANK=\0RANK=first\0"s));
}
