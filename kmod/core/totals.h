/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TOTALS_H
#define RT_CORE_TOTALS_H

/* Totals: what has happened so far. They only rise, whoever exits. */

#include <linux/atomic.h>
#include <linux/hashtable.h>
#include <linux/xarray.h>

#include "cgroup.h"
#include "row.h"

/* How many cgroups keep their totals after their last process has gone. */
#define RT_IDLE_CGROUPS 1024
#define RT_CAUSES 64
#define RT_ERRNOS 128
#define RT_LIMITS (RESTRACK_LIMIT_FILES + 1)

enum rt_total {
	RT_TOTAL_CREATED,
	RT_TOTAL_DESTROYED,
	RT_TOTAL_FAILED,
	RT_TOTAL_ERRORS,
	RT_TOTAL_TX_PACKETS,
	RT_TOTAL_RX_PACKETS,
	RT_TOTAL_TX_BYTES,
	RT_TOTAL_RX_BYTES,
	RT_TOTALS,
};

/* Needs no lock. */
struct rt_totals {
	atomic64_t value[RT_TOTALS];
};

/**
 * struct rt_cgroup_totals - a cgroup's totals on one device, which outlive its processes
 * @cgroup: the cgroup, or NULL in the totals of all that have none of their own
 * @id: its index on the device, from 1
 * @users: holdings that count into it
 * @idle: in the device's list, while it has none
 * @hashed: in the device's hash
 * @rcu: for freeing after readers
 * @totals: the totals
 *
 * The lock of the device's totals guards all but @totals.
 */
struct rt_cgroup_totals {
	struct rt_cgroup *cgroup;
	u32 id;
	unsigned int users;
	struct list_head idle;
	struct hlist_node hashed;
	struct rcu_head rcu;
	struct rt_totals totals;
};

/**
 * struct rt_device_totals - all that has happened on a device
 * @cgroups: by id. Its lock guards them and the next three, and nests inside an owner's.
 * @by_path: the same
 * @idle: those with no user, the oldest first
 * @idle_count: how many they are
 * @rest: for the kernel, and for cgroups that have been idle too long
 * @errors: by cause
 * @failures: by errno, with 0 for the larger ones, and by limit
 */
struct rt_device_totals {
	struct xarray cgroups;
	DECLARE_HASHTABLE(by_path, 9);
	struct list_head idle;
	unsigned int idle_count;
	struct rt_cgroup_totals rest;
	atomic64_t errors[RT_CAUSES];
	atomic64_t failures[RT_ERRNOS][RT_LIMITS];
};

/**
 * struct rt_totals_link - how a holding's totals reach those of its cgroup
 * @cgroup: the cgroup's totals, if it has any of its own
 * @cgroup_id: the cgroup that they were chosen for
 * @passed: how much of each total has been passed on
 *
 * The processes of a job would all write to one cache line, so each counts by itself until the
 * cgroup's totals are read, or it leaves. The lock of the device's totals guards this.
 */
struct rt_totals_link {
	struct rt_cgroup_totals *cgroup;
	u64 cgroup_id;
	u64 passed[RT_TOTALS];
};

void rt_totals_fill(const struct rt_totals *totals, struct rt_row *row);

void rt_device_totals_init(struct rt_device_totals *device);
void rt_device_totals_destroy(struct rt_device_totals *device);
void rt_device_totals_count_trouble(struct rt_device_totals *device, const struct rt_row *details);

void rt_totals_pass_on(const struct rt_totals *totals, struct rt_totals_link *link,
		       struct rt_device_totals *device, struct rt_cgroup *cgroup);
void rt_totals_unlink(struct rt_totals_link *link, struct rt_device_totals *device);

#endif
