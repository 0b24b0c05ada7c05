/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_UNLISTED_H
#define RT_OBJECTS_UNLISTED_H

#include "kind.h"
#include "verb_call.h"

int rt_unlisted_add(struct rt_device *device, const struct rt_kind *kind,
		    const struct ib_uobject *uobject, const struct uverbs_attr_bundle *attrs);
struct rt_record *rt_unlisted_find(struct rt_device *device, const struct rt_kind *kind,
				   const struct ib_uobject *uobject);
void rt_set_unlisted_parent(struct rt_device *device, struct rt_description *description,
			    enum restrack_kind kind, const void *parent);

void rt_unlisted_remove(struct rt_device *device, struct rt_record *record,
			enum rdma_remove_reason why);
void rt_unlisted_settle(const struct rt_removal *removal, bool failed);

#endif
