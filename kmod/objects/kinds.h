/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_KINDS_H
#define RT_OBJECTS_KINDS_H

#include "core/table.h"
#include "kind.h"

/* In the order of kind_list.h, and then NULL. */
extern const struct rt_kind *rt_kinds[];
extern const struct rt_kind *rt_kind_by_number[RT_KINDS];
extern const struct rt_kind *rt_kind_by_type[RDMA_RESTRACK_MAX];

#define rt_for_each_kind(cursor) for (cursor = rt_kinds; *(cursor); (cursor)++)

int rt_kinds_start(void);
bool rt_object_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change);
void rt_qp_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row);
size_t rt_object_relay(struct rt_device *device, struct rt_record *record, bool raw, void *buffer,
		       size_t size);

/* The rest take an entry that is pinned, or that the current task is working on. */
void rt_object_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
			bool adopted, struct rt_description *description);

bool rt_qp_is_unnumbered(const struct ib_qp *qp);

/* The kernel's table holds only one of the QPs that have no number, so it is no use for those. */
static inline bool rt_is_untracked(const struct rdma_restrack_entry *entry)
{
	return entry->no_track ||
	       (unlikely(!entry->id) && entry->type == RDMA_RESTRACK_QP &&
		rt_qp_is_unnumbered(container_of(entry, struct ib_qp, res)));
}

/* NULL if the object isn't one to track. */
static inline struct rt_device *rt_object_device(const struct rdma_restrack_entry *entry)
{
	const struct rt_kind *kind = rt_kind_by_type[entry->type];

	return kind && !rt_is_untracked(entry) ? rt_device_of(kind->listed.device_of(entry)) : NULL;
}

/* NULL if the object has no record. */
static inline struct rt_record *rt_object_record(const struct rdma_restrack_entry *entry,
						 struct rt_device **device)
{
	*device = rt_object_device(entry);
	if (!*device)
		return NULL;
	return rt_table_find(*device, rt_kind_by_type[entry->type]->kind, entry->id, entry);
}

static inline void rt_object_read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	const struct rt_listed_ops *ops = &rt_kind_by_type[entry->type]->listed;

	if (ops->read_fresh)
		ops->read_fresh(entry, row);
}

#endif
