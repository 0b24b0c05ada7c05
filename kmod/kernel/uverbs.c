// SPDX-License-Identifier: GPL-2.0
/* The private structures of uverbs. */

#include <linux/slab.h>

#include "peek.h"
#include "uverbs.h"

/* The shape of ib_uverbs_file, from 5.15 to 7.3. Its locks' sizes follow the configuration. */
struct file_layout {
	struct kref references;
	void *device;
	struct mutex first_mutex;	/* never taken */
	struct ib_ucontext *context;
	void *links[3];
	struct rw_semaphore semaphore;
	spinlock_t spinlock;	/* never taken */
	void *list[2];
	struct mutex second_mutex;	/* never taken */
	void *mappings[3];
	struct xarray uobjects;
};

/* The private kinds of uobject begin with the public one, which the context's device confirms. */
struct ib_ucontext *rt_uobject_context(const void *private_uobject, const struct ib_device *ibdev)
{
	const struct ib_uobject *uobject = private_uobject;
	struct ib_ucontext *context;
	struct ib_device *device;

	if (!uobject || !rt_peek(context, uobject->context) || !context ||
	    !rt_peek(device, context->device))
		return NULL;
	return device == ibdev ? context : NULL;
}

static bool is_file(const struct file_layout *file)
{
	return ksize(file) >= sizeof(*file) && rt_is_allocating_xarray(&file->uobjects);
}

/* For the file of the current task's verb. The uobject stays allocated under RCU. */
const struct ib_uobject *rt_file_uobject(const void *file, u32 handle)
{
	struct file_layout *layout = (void *)file;

	lockdep_assert(rcu_read_lock_held());

	return is_file(layout) ? xa_load(&layout->uobjects, handle) : NULL;
}

/*
 * A pinned context's uobjects, by handle, to read under RCU. Returns NULL while the context isn't
 * in its file, as it has no objects then, and -EOPNOTSUPP if the file has another shape.
 */
struct xarray *rt_context_uobjects(const struct ib_ucontext *context)
{
	struct file_layout *file = (void *)context->ufile;
	const struct ib_ucontext *confirmation;

	if (!is_file(file))
		return ERR_PTR(-EOPNOTSUPP);
	confirmation = READ_ONCE(file->context);
	if (!confirmation)
		return NULL;
	return confirmation == context ? &file->uobjects : ERR_PTR(-EOPNOTSUPP);
}
