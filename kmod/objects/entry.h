/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_ENTRY_H
#define RT_OBJECTS_ENTRY_H

/* Helpers for the kinds of object that embed an entry of the kernel's tables. */

#include "core/table.h"
#include "device.h"
#include "kernel/peek.h"
#include "kernel/uverbs.h"

#define to_object(type, entry) container_of(entry, struct type, res)
#define rt_entry_of(object) ((object) ? &(object)->res : NULL)

/* The record of an object such as an ib_qp, or NULL. Also sets *@found to its device. */
#define rt_record_of(object, kind, found) \
	rt_entry_record((object)->device, kind, &(object)->res, found)

/* Calls the operation with which a driver adds to the kernel's listing, if it has one. */
#define rt_ask_driver(operation, message, object) \
	((operation) ? (operation)(message, object) : -EOPNOTSUPP)

static inline struct rt_record *rt_entry_record(const struct ib_device *ibdev,
						enum restrack_kind kind,
						const struct rdma_restrack_entry *entry,
						struct rt_device **device)
{
	*device = rt_device_of(ibdev);
	return *device ? rt_table_find(*device, kind, entry->id, entry) : NULL;
}

/* A new object holds its uobject and its context, so they are read without the cost of peeking. */
static __always_inline struct ib_ucontext *rt_context_of(const struct rt_description *description,
							 const void *uobject,
							 const struct ib_device *ibdev)
{
	if (unlikely(description->flags & RT_RECORD_ADOPTED))
		return rt_uobject_context(uobject, ibdev);
	return uobject ? ((const struct ib_uobject *)uobject)->context : NULL;
}

static __always_inline void rt_put_parent(struct rt_description *description, struct rt_place place,
					  const struct rdma_restrack_entry *parent)
{
	u32 id;

	if (!parent)
		return;
	if (likely(!(description->flags & RT_RECORD_ADOPTED)))
		rt_row_put(&description->row, place, parent->id);
	else if (rt_peek(id, parent->id))
		rt_row_put(&description->row, place, id);
}

static __always_inline void rt_set_context(struct rt_description *description,
					   struct rt_place place, const void *uobject,
					   const struct ib_device *ibdev)
{
	struct ib_ucontext *context = rt_context_of(description, uobject, ibdev);

	rt_put_parent(description, place, rt_entry_of(context));
}

#endif
