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

/* Flags may come in four bytes or eight, and the rest of the field is then undefined. */
u64 rt_attr_number(const struct ib_uverbs_attr *attr)
{
	return attr->len == sizeof(u32) ? *(const u32 *)&attr->data : attr->data;
}

/* An attribute's data: a value of up to eight bytes, or else its address. 0 if it is absent. */
u64 rt_method_argument(const struct ib_uverbs_ioctl_hdr __user *method, u16 id)
{
	struct ib_uverbs_attr attr;

	return rt_method_attr(method, id, &attr) ? rt_attr_number(&attr) : 0;
}

/* Makes the failure's fields those of the object that the verb was about. */
void rt_failure_describe(struct rt_failure *failure, const struct rt_record *record)
{
	rt_record_read(record, &failure->fields);
	failure->fields.present &= ~failure->fields.layout->transient;
}

/* The kernel has already taken the pages that it refused off this count again. */
static u64 pinned_by_caller(void)
{
	return current->mm ? atomic64_read(&current->mm->pinned_vm) << PAGE_SHIFT : 0;
}

static u64 held_by_device(const struct rt_failure *failure)
{
	return rt_device_count(failure->device, (unsigned int)failure->command.object);
}

/* Drivers say ENOMEM for limits that they don't state, so it comes with the figures to judge by. */
void rt_failure_add_usage(struct rt_failure *failure)
{
	struct rt_row *details = &failure->details;

	if (failure->error != ENOMEM)
		return;
	rt_row_set_if(details, RESTRACK_A_MEMLOCK_LIMIT, rlimit(RLIMIT_MEMLOCK) != RLIM_INFINITY,
		      rlimit(RLIMIT_MEMLOCK));
	rt_row_set(details, RESTRACK_A_PINNED_BYTES, pinned_by_caller());
	if (failure->device && rt_is_object_kind(failure->command.object))
		rt_row_set(details, RESTRACK_A_HELD, held_by_device(failure));
}

static bool blame(struct rt_failure *failure, enum restrack_limit limit, u64 allowed)
{
	if (rt_row_has(&failure->details, RESTRACK_A_LIMIT))
		return false;
	rt_row_set(&failure->details, RESTRACK_A_LIMIT, limit);
	rt_row_set(&failure->details, RESTRACK_A_ALLOWED, allowed);
	return true;
}

/* Repeats the kernel's own test. */
static bool blame_memlock(struct rt_failure *failure, u64 bytes)
{
	u64 allowed = rlimit(RLIMIT_MEMLOCK), pinned = pinned_by_caller();

	if (!bytes || failure->owner.memlock_exempt ||
	    failure->error != (allowed ? ENOMEM : EPERM) ||
	    pinned + bytes <= (allowed & PAGE_MASK) ||
	    !blame(failure, RESTRACK_LIMIT_MEMLOCK, allowed))
		return false;
	rt_row_set(&failure->details, RESTRACK_A_USED, pinned);
	return true;
}

void rt_blame_memlock(struct rt_failure *failure, u64 bytes)
{
	if (blame_memlock(failure, bytes))
		rt_row_set(&failure->details, RESTRACK_A_ASKED, bytes);
}

/* Only the least that these entries take is known, so the event doesn't say how much was asked. */
void rt_blame_queues(struct rt_failure *failure, u64 completions, u64 sends, u64 receives)
{
	const struct rt_driver *driver = failure->device ? rt_driver_of(failure->device) : NULL;
	u64 bytes;

	if (!driver)
		return;
	bytes = completions * driver->pinned_per_entry.completion +
		sends * driver->pinned_per_entry.send + receives * driver->pinned_per_entry.receive;
	blame_memlock(failure, PAGE_ALIGN(bytes));
}

void rt_blame_files(struct rt_failure *failure)
{
	if (failure->error == EMFILE)
		blame(failure, RESTRACK_LIMIT_FILES, rlimit(RLIMIT_NOFILE));
}

/* A verb that passes a maximum may have been refused for something else before it got there. */
static bool blame_device(struct rt_failure *failure, enum restrack_maximum maximum, u64 asked,
			 u64 allowed)
{
	int error = failure->error;

	if ((error != EINVAL && error != ENOMEM && error != ENOSPC && error != E2BIG) ||
	    !blame(failure, RESTRACK_LIMIT_DEVICE, allowed))
		return false;
	rt_row_set(&failure->details, RESTRACK_A_MAXIMUM, maximum);
	rt_row_set(&failure->details, RESTRACK_A_ASKED, asked);
	return true;
}

/* Here and below, a driver that leaves a maximum at 0 hasn't stated it. */
void rt_blame_size(struct rt_failure *failure, enum restrack_maximum maximum, u64 asked,
		   u64 allowed)
{
	if (allowed && asked > allowed)
		blame_device(failure, maximum, asked, allowed);
}

void rt_blame_count(struct rt_failure *failure, enum restrack_maximum maximum, u64 allowed)
{
	if (allowed && held_by_device(failure) >= allowed &&
	    blame_device(failure, maximum, 1, allowed))
		rt_row_set(&failure->details, RESTRACK_A_USED, held_by_device(failure));
}
