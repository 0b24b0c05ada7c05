/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_IDENTITY_H
#define RT_CORE_IDENTITY_H

#include <linux/uidgid.h>

#include "cgroup.h"
#include "pids.h"

/* Room for a module's name, which is longer than a process's. */
#define RT_NAME_SIZE 56

/**
 * struct rt_identity - a process or a kernel consumer, as last seen
 * @pids: its pids in containers, if it is in one and hadn't gone when it was first seen
 * @nr: its pid in the initial namespace, or 0 for the kernel
 * @uid: its real user id
 * @cgroup: its cgroup, if known
 * @memlock_limit: its RLIMIT_MEMLOCK
 * @memlock_exempt: it may pin memory past that limit
 * @exited: all its threads have gone
 * @role: for a kernel consumer, enum restrack_role or 0
 * @version: rises when @uid, @cgroup or @name changes
 * @name: its name
 */
struct rt_identity {
	struct rt_pids *pids;
	pid_t nr;
	kuid_t uid;
	struct rt_cgroup *cgroup;
	unsigned long memlock_limit;
	bool memlock_exempt;
	bool exited;
	u8 role;
	u32 version;
	char name[RT_NAME_SIZE] __aligned(8);
};

#endif
