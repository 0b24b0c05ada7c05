// SPDX-License-Identifier: GPL-2.0
/* The exports, which restrack_api.h documents. */

#include <linux/sort.h>

#include "core/order.h"
#include "include/restrack_api.h"
#include "objects/kinds.h"

struct restrack_object {
	struct rt_row row;
};

typedef int (*visitor)(const struct restrack_object *object, void *context);

struct ranked {
	u64 rank;
	struct rt_record *record;
};

int restrack_qp_set_name(struct ib_qp *qp, const char *name)
{
	struct rt_creator consumer = { .name = name };
	struct rt_device *device;
	struct rt_record *record;
	int srcu, error;

	if (qp->res.user || !name || !*name || strnlen(name, RT_NAME_SIZE) == RT_NAME_SIZE)
		return -EINVAL;

	srcu = srcu_read_lock(&rt_srcu);
	record = rt_object_record(&qp->res, &device);
	error = record ? rt_table_transfer(device, record, &consumer) : -ENOENT;
	srcu_read_unlock(&rt_srcu, srcu);
	return error;
}
EXPORT_SYMBOL_GPL(restrack_qp_set_name);

long restrack_count(struct ib_device *ibdev, enum restrack_kind kind)
{
	struct rt_device *device;
	long count = -ENODEV;
	int srcu;

	if (!rt_is_object_kind(kind))
		return -EINVAL;

	srcu = srcu_read_lock(&rt_srcu);
	device = rt_device_of(ibdev);
	if (device)
		count = rt_device_count(device, kind);
	srcu_read_unlock(&rt_srcu, srcu);
	return count;
}
EXPORT_SYMBOL_GPL(restrack_count);

static int visit_record(const struct rt_record *record, visitor visit, void *context)
{
	pid_t pid = rt_record_owner(record)->identity.nr;
	struct restrack_object object;

	cond_resched();
	rt_record_read(record, &object.row);
	rt_row_set_if(&object.row, RESTRACK_A_PID, pid, pid);
	return visit(&object, context);
}

int restrack_visit(struct ib_device *ibdev, enum restrack_kind kind,
		   int (*visit)(const struct restrack_object *object, void *context),
		   void *context)
{
	struct rt_device *device;
	struct rt_record *record;
	int srcu, result;
	u64 id = 0;

	if (!rt_is_object_kind(kind))
		return -EINVAL;

	srcu = srcu_read_lock(&rt_srcu);
	device = rt_device_of(ibdev);
	result = device ? 0 : -ENODEV;
	while (!result && id <= U32_MAX && rt_table_read(device, kind, id, U32_MAX, &record, 1)) {
		id = record->id + 1ULL;
		if (!(record->flags & RT_RECORD_INTERNAL))
			result = visit_record(record, visit, context);
	}
	srcu_read_unlock(&rt_srcu, srcu);
	return result;
}
EXPORT_SYMBOL_GPL(restrack_visit);

/* Returns how many records the device has, and ranks as many as there is room for. */
static size_t rank_records(struct rt_device *device, struct ranked *ranked, size_t room)
{
	struct rt_rank_memo memo = {};
	struct rt_record *record;
	unsigned int kind;
	unsigned long id;
	size_t count = 0;

	rt_for_each_object_kind(kind) {
		rt_for_each_record(record, id, device, kind) {
			if (count < room) {
				ranked[count].rank = rt_destroy_rank(device, record, &memo);
				ranked[count].record = record;
			}
			count++;
			cond_resched();
		}
	}
	return count;
}

static int highest_first(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	if (a->rank != b->rank)
		return a->rank < b->rank ? 1 : -1;
	if (a->record->kind != b->record->kind)
		return b->record->kind - a->record->kind;
	return a->record->id < b->record->id ? 1 : -1;
}

static int visit_in_order(struct rt_device *device, visitor visit, void *context)
{
	size_t count = rank_records(device, NULL, 0), room, i;
	struct ranked *ranked = NULL;
	int result = 0;

	/* Objects may come meanwhile. */
	do {
		kvfree(ranked);
		room = count + count / 8 + 64;
		ranked = kvmalloc_array(room, sizeof(*ranked), GFP_KERNEL);
		if (!ranked)
			return -ENOMEM;
		count = rank_records(device, ranked, room);
	} while (count > room);

	sort(ranked, count, sizeof(*ranked), highest_first, NULL);
	for (i = 0; i < count && !result; i++)
		if (!READ_ONCE(ranked[i].record->retired))
			result = visit_record(ranked[i].record, visit, context);
	kvfree(ranked);
	return result;
}

int restrack_visit_in_destroy_order(struct ib_device *ibdev, visitor visit, void *context)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = rt_device_of(ibdev);
	int result = device ? visit_in_order(device, visit, context) : -ENODEV;

	srcu_read_unlock(&rt_srcu, srcu);
	return result;
}
EXPORT_SYMBOL_GPL(restrack_visit_in_destroy_order);

enum restrack_kind restrack_object_kind(const struct restrack_object *object)
{
	return object->row.layout->kind;
}
EXPORT_SYMBOL_GPL(restrack_object_kind);

u32 restrack_object_id(const struct restrack_object *object)
{
	return rt_row_get(&object->row, object->row.layout->id_field);
}
EXPORT_SYMBOL_GPL(restrack_object_id);

int restrack_object_number(const struct restrack_object *object, enum restrack_row_attr field,
			   u64 *value)
{
	const struct rt_row *row = &object->row;

	if ((unsigned int)field >= __RESTRACK_A_MAX || !rt_row_has(row, field) ||
	    rt_field_column(row->layout, field)->type > RT_U64)
		return -ENODATA;
	*value = rt_row_get(row, field);
	return 0;
}
EXPORT_SYMBOL_GPL(restrack_object_number);
