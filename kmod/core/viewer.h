/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_VIEWER_H
#define RT_CORE_VIEWER_H

#include <linux/utsname.h>

#include "device.h"

struct net;

/**
 * struct rt_viewer - who is asking, which decides what they see
 * @net: their network namespace, which their socket keeps alive
 * @pid_ns: their pid namespace
 * @pid_ns_born: when its first process started
 * @cred: for their user namespace
 * @cgroup_root: the root of their cgroup namespace, unless that or their pid namespace is initial
 * @admin: they have CAP_NET_ADMIN in the initial user namespace
 * @audience: whose events they may read
 * @host: their name for the machine
 *
 * Doesn't change once made.
 */
struct rt_viewer {
	const struct net *net;
	struct pid_namespace *pid_ns;
	u64 pid_ns_born;
	const struct cred *cred;
	struct rt_cgroup *cgroup_root;
	bool admin;
	u64 audience;
	char host[__NEW_UTS_LEN + 1];
};

/* An owner in a viewer's terms. Good while rt_srcu is held. */
struct rt_owner_view {
	struct rt_identity identity;
	bool visible;
	pid_t pid;
	uid_t uid;
	const char *cgroup;
};

int rt_viewer_init(struct rt_viewer *viewer, const struct net *net, bool admin);
void rt_viewer_destroy(struct rt_viewer *viewer);
bool rt_viewer_is_contained(const struct rt_viewer *viewer);
u64 rt_viewer_columns(const struct rt_viewer *viewer, const struct rt_layout *layout);

bool rt_viewer_sees_device(const struct rt_viewer *viewer, struct rt_device *device);
bool rt_viewer_sees_owner(const struct rt_viewer *viewer, const struct rt_identity *identity);
bool rt_viewer_sees_counter(const struct rt_viewer *viewer, const struct rt_counter *counter);
void rt_viewer_count(const struct rt_viewer *viewer, struct rt_device *device,
		     struct rt_usage *sum);
const char *rt_viewer_cgroup_path(const struct rt_viewer *viewer, const struct rt_cgroup *cgroup);
void rt_viewer_translate(const struct rt_viewer *viewer, struct rt_owner_view *view);
pid_t rt_viewer_tid(const struct rt_viewer *viewer, const struct rt_owner_view *view,
		    const struct rt_pids *thread, pid_t tid);
void rt_owner_view_fill(const struct rt_owner_view *view, struct rt_row *row);

#endif
