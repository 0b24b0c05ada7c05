// SPDX-License-Identifier: GPL-2.0
#include <linux/sched/mm.h>

#include "failed_verb.h"

#define MAX_ATTRS 64

bool rt_method_attr(const struct ib_uverbs_ioctl_hdr __user *method, u16 id,
		    struct ib_uverbs_attr *attr)
{
	u16 count = rt_argument((const void __user *)method, ib_uverbs_ioctl_hdr, num_attrs);
	u16 i;

	for (i = 0; i < count && i < MAX_ATTRS; i++) {
		if (copy_from_user_nofault(attr, &method->attrs[i], sizeof(*attr)))
			break;
		if (attr->attr_id == id)
			return true;
	}
	return false;
}

/* An attribute's data: a value of up to eight bytes, or else its address. 0 if it is absent. */
u64 rt_method_argument(const struct ib_uverbs_ioctl_hdr __user *method, u16 id)
{
	struct ib_uverbs_attr attr;

	return rt_method_attr(method, id, &attr) ? attr.data : 0;
}

static bool blame(struct rt_failure *failure, enum restrack_limit limit, u64 asked, u64 allowed)
{
	if (rt_row_has(&failure->details, RESTRACK_A_LIMIT))
		return false;
	rt_row_set(&failure->details, RESTRACK_A_LIMIT, limit);
	rt_row_set(&failure->details, RESTRACK_A_ASKED, asked);
	rt_row_set(&failure->details, RESTRACK_A_ALLOWED, allowed);
	return true;
}

/* Repeats the kernel's own test. It has already taken the refused pages off its count again. */
void rt_blame_memlock(struct rt_failure *failure, u64 bytes)
{
	u64 allowed = rlimit(RLIMIT_MEMLOCK), pinned;

	if (!bytes || failure->owner.memlock_exempt || !current->mm)
		return;
	pinned = atomic64_read(&current->mm->pinned_vm) << PAGE_SHIFT;
	if (failure->error != (allowed ? ENOMEM : EPERM) || pinned + bytes <= (allowed & PAGE_MASK))
		return;
	if (blame(failure, RESTRACK_LIMIT_MEMLOCK, bytes, allowed))
		rt_row_set(&failure->details, RESTRACK_A_USED, pinned);
}

/* Here and below, a driver that leaves a maximum at 0 hasn't stated it. */
void rt_blame_size(struct rt_failure *failure, enum restrack_maximum maximum, u64 asked,
		   u64 allowed)
{
	if (allowed && asked > allowed && blame(failure, RESTRACK_LIMIT_DEVICE, asked, allowed))
		rt_row_set(&failure->details, RESTRACK_A_MAXIMUM, maximum);
}

void rt_blame_count(struct rt_failure *failure, enum restrack_maximum maximum, u64 allowed)
{
	u64 used;

	if (!allowed)
		return;
	used = READ_ONCE(failure->device->usage.count[failure->command.object]);
	if (used < allowed || !blame(failure, RESTRACK_LIMIT_DEVICE, 1, allowed))
		return;
	rt_row_set(&failure->details, RESTRACK_A_MAXIMUM, maximum);
	rt_row_set(&failure->details, RESTRACK_A_USED, used);
}
