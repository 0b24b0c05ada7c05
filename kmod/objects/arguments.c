// SPDX-License-Identifier: GPL-2.0
#include <rdma/ib_cache.h>

#include "arguments.h"
#include "error.h"
#include "kernel/uverbs.h"
#include "kinds.h"
#include "unlisted.h"

static bool is_of_object(const struct rt_failure *failure, unsigned int field)
{
	return failure->fields.layout && rt_field_bit(failure->fields.layout, field);
}

void rt_ask(struct rt_failure *failure, unsigned int field, u64 value)
{
	rt_row_set(is_of_object(failure, field) ? &failure->fields : &failure->details, field,
		   value);
}

/* 0 if it wasn't given. */
u64 rt_asked(const struct rt_failure *failure, unsigned int field)
{
	return rt_row_get(is_of_object(failure, field) ? &failure->fields : &failure->details,
			  field);
}

/* The handle may be stale or of another kind, and its object may be going. */
static struct rt_record *record_of_handle(const struct rt_failure *failure, enum restrack_kind kind,
					  u32 handle)
{
	const struct rt_kind *ops = rt_kind_by_number[kind];
	const struct ib_uobject *uobject;
	struct rt_record *record = NULL;
	struct rt_device *device;
	void *object;

	if (!failure->device)
		return NULL;
	rcu_read_lock();
	uobject = rt_file_uobject(failure->file, handle);
	object = uobject ? READ_ONCE(uobject->object) : NULL;
	if (object && ops->listed.describe)
		record = rt_confirm_entry(kind, object + ops->listed.entry_offset, &device);
	else if (object)
		record = rt_unlisted_find(failure->device, ops, uobject);
	rcu_read_unlock();
	return record;
}

/* For a handle that the verb gave: @field is then the number of that object. */
void rt_ask_for_object(struct rt_failure *failure, unsigned int field, enum restrack_kind kind,
		       u32 handle)
{
	const struct rt_record *record = record_of_handle(failure, kind, handle);

	if (record)
		rt_ask(failure, field, record->id);
	else if (is_of_object(failure, field))
		rt_row_unset(&failure->fields, field);
}

/* For the handle of the object that the verb would have changed. Comes before the values. */
void rt_ask_about(struct rt_failure *failure, u32 handle)
{
	const struct rt_record *record;

	record = record_of_handle(failure, failure->fields.layout->kind, handle);
	if (record)
		rt_failure_describe(failure, record);
}

void rt_ask_attr(struct rt_failure *failure, unsigned int field, u16 id)
{
	struct ib_uverbs_attr attr;

	if (rt_method_attr(failure->command.method, id, &attr))
		rt_ask(failure, field, rt_attr_number(&attr));
}

void rt_ask_attr_for_object(struct rt_failure *failure, unsigned int field, enum restrack_kind kind,
			    u16 id)
{
	struct ib_uverbs_attr attr;

	if (rt_method_attr(failure->command.method, id, &attr) && attr.data <= U32_MAX)
		rt_ask_for_object(failure, field, kind, attr.data);
}

/* Unlike a path that was set, it may name a port or a GID that doesn't exist. */
void rt_ask_for_path(struct rt_failure *failure, const struct ib_uverbs_ah_attr *path)
{
	struct ib_device *ibdev = failure->device ? to_rt_ib_device(failure->device)->ibdev : NULL;
	bool has_port = ibdev && rdma_is_port_valid(ibdev, path->port_num);
	union ib_gid source;

	rt_ask(failure, RESTRACK_A_PORT, path->port_num);
	rt_ask(failure, RESTRACK_A_SL, path->sl);
	if (path->dlid || (has_port && rdma_protocol_ib(ibdev, path->port_num)))
		rt_ask(failure, RESTRACK_A_DLID, path->dlid);
	rt_row_set_flag(&failure->details, RESTRACK_A_NO_GRH, !path->is_global);
	if (!path->is_global)
		return;

	rt_row_set_address(&failure->fields, RESTRACK_A_DST_GID, path->grh.dgid,
			   sizeof(path->grh.dgid));
	rt_ask(failure, RESTRACK_A_SGID_INDEX, path->grh.sgid_index);
	rt_ask(failure, RESTRACK_A_TCLASS, path->grh.traffic_class);
	rt_ask(failure, RESTRACK_A_HOP_LIMIT, path->grh.hop_limit);
	rt_ask(failure, RESTRACK_A_FLOW_LABEL, path->grh.flow_label);
	/* The tables of GIDs go with a device that is being removed. */
	if (has_port && !READ_ONCE(failure->device->removing) &&
	    !rdma_query_gid(ibdev, path->port_num, path->grh.sgid_index, &source))
		rt_row_set_address(&failure->fields, RESTRACK_A_SRC_GID, &source, sizeof(source));
}
