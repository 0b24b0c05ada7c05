/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_OBJECT_H
#define RT_OBJECTS_OBJECT_H

#include "device.h"

/* An entry of the kernel's that can't be destroyed until it is unpinned. */
struct rt_pin {
	struct ib_device *ibdev;
	struct rdma_restrack_entry *entry;
};

enum rdma_restrack_type rt_kernel_type(enum restrack_kind kind);

/* These need rt_srcu, and an entry that is pinned or that the current task is working on. */
struct rt_device *rt_object_device(const struct rdma_restrack_entry *entry);
struct rt_record *rt_object_record(const struct rdma_restrack_entry *entry,
				   struct rt_device **device);
void rt_object_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
			bool adopted, struct rt_description *description);
void rt_object_read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row);
void rt_set_parent(struct rt_row *row, unsigned int field,
		   const struct rdma_restrack_entry *parent);

bool rt_pin_record(struct rt_pin *pin, struct rt_device *device, const struct rt_record *record);
void rt_unpin(struct rt_pin *pin);
bool rt_object_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change);

#define to_object(type, entry) container_of(entry, struct type, res)
#define rt_entry_of(object) ((object) ? &(object)->res : NULL)

#endif
