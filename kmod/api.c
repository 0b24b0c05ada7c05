// SPDX-License-Identifier: GPL-2.0
/* The exports, which restrack_api.h documents. */

#include "include/restrack_api.h"
#include "objects/kinds.h"

struct restrack_object {
	struct rt_row row;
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
		count = READ_ONCE(device->usage.count[kind]);
	srcu_read_unlock(&rt_srcu, srcu);
	return count;
}
EXPORT_SYMBOL_GPL(restrack_count);

int restrack_visit(struct ib_device *ibdev, enum restrack_kind kind,
		   int (*visit)(const struct restrack_object *object, void *context),
		   void *context)
{
	struct restrack_object object;
	struct rt_device *device;
	struct rt_record *record;
	int srcu, result;
	u64 id = 0;
	pid_t pid;

	if (!rt_is_object_kind(kind))
		return -EINVAL;

	srcu = srcu_read_lock(&rt_srcu);
	device = rt_device_of(ibdev);
	result = device ? 0 : -ENODEV;
	while (!result && id <= U32_MAX && rt_table_read(device, kind, id, U32_MAX, &record, 1)) {
		id = record->id + 1ULL;
		if (record->flags & RT_RECORD_INTERNAL)
			continue;
		rt_record_read(record, &object.row);
		pid = rt_record_owner(record)->identity.nr;
		rt_row_set_if(&object.row, RESTRACK_A_PID, pid, pid);
		result = visit(&object, context);
		cond_resched();
	}
	srcu_read_unlock(&rt_srcu, srcu);
	return result;
}
EXPORT_SYMBOL_GPL(restrack_visit);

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
