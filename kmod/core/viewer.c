// SPDX-License-Identifier: GPL-2.0
/* The rules on who sees what. */

#include <linux/cgroup.h>
#include <linux/cred.h>
#include <linux/nsproxy.h>
#include <linux/pid_namespace.h>

#include "cgroup.h"
#include "memory.h"
#include "viewer.h"

/* Takes the current task as the viewer. */
int rt_viewer_init(struct rt_viewer *viewer, const struct net *net, bool admin)
{
	struct cgroup *root = current->nsproxy->cgroup_ns->root_cset->dfl_cgrp;

	viewer->cgroup_root = NULL;
	/* /proc shows the others every cgroup anyway, and a pod can't have the host's namespace. */
	if (cgroup_parent(root) && task_active_pid_ns(current) != &init_pid_ns) {
		viewer->cgroup_root = rt_cgroup_get(root);
		if (!viewer->cgroup_root)
			return -ENOMEM;
	}
	viewer->net = net;
	viewer->admin = admin;
	viewer->audience = admin ? RT_AUDIENCE_ADMIN : __kuid_val(current_euid());
	strscpy(viewer->host, utsname()->nodename, sizeof(viewer->host));
	viewer->pid_ns = get_pid_ns(task_active_pid_ns(current));
	rcu_read_lock();
	viewer->pid_ns_born = READ_ONCE(viewer->pid_ns->child_reaper)->group_leader->start_time;
	rcu_read_unlock();
	viewer->cred = get_current_cred();
	return 0;
}

void rt_viewer_destroy(struct rt_viewer *viewer)
{
	put_cred(viewer->cred);
	put_pid_ns(viewer->pid_ns);
	rt_cgroup_put(viewer->cgroup_root);
}

bool rt_viewer_is_contained(const struct rt_viewer *viewer)
{
	return viewer->pid_ns != &init_pid_ns;
}

static pid_t pid_seen(const struct rt_viewer *viewer, const struct rt_pids *pids)
{
	return rt_pids_nr(pids, viewer->pid_ns, viewer->pid_ns_born);
}

/* The columns that the viewer may read, and so filter on. */
u64 rt_viewer_columns(const struct rt_viewer *viewer, const struct rt_layout *layout)
{
	return viewer->admin ? U64_MAX : ~layout->admin;
}

bool rt_viewer_sees_device(const struct rt_viewer *viewer, struct rt_device *device)
{
	rt_assert_srcu();

	return !rt_device_is_gone(device) && device->ops->visible(device, viewer->net);
}

bool rt_viewer_sees_owner(const struct rt_viewer *viewer, const struct rt_identity *identity)
{
	return !rt_viewer_is_contained(viewer) || pid_seen(viewer, identity->pids);
}

/* A counter that several processes have shared would tell a container about its neighbours. */
bool rt_viewer_sees_counter(const struct rt_viewer *viewer, const struct rt_counter *counter)
{
	const struct rt_owner *owner = READ_ONCE(counter->owner);

	rt_assert_srcu();

	return owner ? rt_viewer_sees_owner(viewer, &owner->identity) :
		       !rt_viewer_is_contained(viewer);
}

/* Adds the device's objects that the viewer may see to @sum. May sleep. */
void rt_viewer_count(const struct rt_viewer *viewer, struct rt_device *device,
		     struct rt_usage *sum)
{
	struct rt_holding *holding;
	struct rt_owner *owner;
	unsigned long id;

	rt_assert_srcu();

	for (id = 0; (owner = rt_owner_next(&id)); id++) {
		cond_resched();
		if (!rt_viewer_sees_owner(viewer, &owner->identity))
			continue;
		rt_for_each_holding(holding, owner)
			if (holding->device == device)
				rt_usage_add(sum, &holding->usage);
	}
}

/* The path from the root of the viewer's cgroup namespace, or NULL if it lies outside. */
const char *rt_viewer_cgroup_path(const struct rt_viewer *viewer, const struct rt_cgroup *cgroup)
{
	const char *below;
	size_t length;

	if (!cgroup || !cgroup->path[0])
		return NULL;
	if (!viewer->cgroup_root)
		return cgroup->path;

	length = str_has_prefix(cgroup->path, viewer->cgroup_root->path);
	if (!length)
		return NULL;
	below = cgroup->path + length;
	if (!*below)
		return "/";
	return *below == '/' ? below : NULL;
}

/* Works out the rest of @view from its identity. */
void rt_viewer_translate(const struct rt_viewer *viewer, struct rt_owner_view *view)
{
	const struct rt_identity *identity = &view->identity;

	view->visible = rt_viewer_sees_owner(viewer, identity);
	view->pid = identity->nr;
	if (rt_viewer_is_contained(viewer))
		view->pid = pid_seen(viewer, identity->pids);
	view->uid = from_kuid_munged(viewer->cred->user_ns, identity->uid);
	view->cgroup = rt_viewer_cgroup_path(viewer, identity->cgroup);
}

/* Translates a record's thread. Returns 0 if it can't be. */
pid_t rt_viewer_tid(const struct rt_viewer *viewer, const struct rt_owner_view *view,
		    const struct rt_pids *thread, pid_t tid)
{
	if (!rt_viewer_is_contained(viewer))
		return tid;
	return tid == view->identity.nr ? view->pid : pid_seen(viewer, thread);
}

void rt_owner_view_fill(const struct rt_owner_view *view, struct rt_row *row)
{
	const struct rt_identity *identity = &view->identity;

	rt_row_set_if(row, RESTRACK_A_PID, identity->nr, view->pid);
	rt_row_set_text(row, RESTRACK_A_COMM, identity->name);
	rt_row_set_flag(row, RESTRACK_A_KERNEL, !identity->nr);
	rt_row_set_if(row, RESTRACK_A_ROLE, identity->role, identity->role);
	rt_row_set_if(row, RESTRACK_A_UID, identity->nr, view->uid);
	rt_row_set_text(row, RESTRACK_A_CGROUP, view->cgroup);
	rt_row_set_flag(row, RESTRACK_A_EXITED, identity->exited);
}
