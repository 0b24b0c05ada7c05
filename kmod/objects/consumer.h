/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_CONSUMER_H
#define RT_OBJECTS_CONSUMER_H

#include <rdma/restrack.h>

#include "core/owner.h"

/* Some objects are made by a worker on another's behalf, so "current" won't do. */
static inline void rt_creator_of(const struct rdma_restrack_entry *entry,
				 struct rt_creator *creator)
{
	creator->thread = entry->user ? entry->task : NULL;
	creator->name = entry->kern_name ?: "";
	creator->role = 0;
}

void rt_consumer_find_role(const struct rdma_restrack_entry *entry, bool adopted,
			   struct rt_creator *creator);

#endif
