// SPDX-License-Identifier: GPL-2.0
/*
 * Records of the objects that only uverbs keeps track of. The handle of each is its uobject,
 * and its key is the object itself, such as an ib_ah.
 */

#include "core/table.h"
#include "unlisted.h"

/* @attrs are those of the verb that has just made it, or NULL to adopt it. */
int rt_unlisted_add(struct rt_device *device, const struct rt_kind *kind,
		    const struct ib_uobject *uobject, const struct uverbs_attr_bundle *attrs)
{
	const struct rt_ib_device *state = to_rt_ib_device(device);
	struct rt_description description;

	description.handle = uobject;
	description.key = uobject->object;
	description.id = rt_table_new_id(device, kind->kind);
	description.flags = RT_RECORD_UNLISTED | (attrs ? 0 : RT_RECORD_ADOPTED);
	description.announce = attrs || state->repairing || READ_ONCE(state->is_new);
	/* Nothing remembers who made an old one, so it goes to the owner of its context. */
	description.creator.thread = attrs ? current : uobject->context->res.task;
	description.creator.name = "";

	rt_row_init(&description.row, kind->kind);
	rt_row_set(&description.row, description.row.layout->id_field, description.id);
	rt_row_set(&description.row, RESTRACK_A_CTXN, uobject->context->res.id);
	kind->unlisted.describe(device, uobject, attrs, &description);
	return rt_table_add(device, &description, RT_GFP_HOOK);
}

/* A destroyed object keeps its record until its verb returns, so the newest match is the one. */
struct rt_record *rt_unlisted_find(struct rt_device *device, enum restrack_kind kind,
				   const struct ib_uobject *uobject)
{
	struct rt_record *record, *found = NULL;

	rt_for_each_with_key(record, device, kind, uobject->object)
		if (record->handle == uobject)
			found = record;
	return found;
}

/* Several programs may have opened one object, so only a record of the same process will do. */
void rt_set_unlisted_parent(struct rt_device *device, struct rt_description *description,
			    enum restrack_kind kind, const void *parent)
{
	const struct task_struct *thread = description->creator.thread ?: current;
	struct rt_record *record;

	if (!parent)
		return;
	rt_for_each_with_key(record, device, kind, parent)
		if (rt_record_owner(record)->identity.nr == thread->tgid)
			rt_row_set(&description->row, rt_layouts[kind]->id_field, record->id);
}

/* Returns false outside a verb. */
static bool remove_at_return(const struct rt_device *device, const struct rt_record *record,
			     bool on_failure)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call)
		call->removal = (struct rt_removal){
			record->handle, device->index, record->id, record->kind, on_failure
		};
	return call;
}

/* A program's destroy may be refused, so its record waits for the result. Clean-up can't be. */
void rt_unlisted_remove(struct rt_device *device, struct rt_record *record,
			enum rdma_remove_reason why)
{
	if (why == RDMA_REMOVE_DESTROY && remove_at_return(device, record, false))
		rt_verb_note_object(record->id, 0);
	else
		rt_table_remove(device, record);
}

/* A verb that has made its object may still fail, and not all then destroy it. */
void rt_unlisted_remove_on_failure(struct rt_device *device, const struct rt_record *record)
{
	remove_at_return(device, record, true);
}

/* For the return of a verb that has a removal. */
void rt_unlisted_settle(const struct rt_removal *removal, bool failed)
{
	struct rt_device *device;
	struct rt_record *record;
	int srcu;

	if (removal->on_failure != failed)
		return;
	srcu = srcu_read_lock(&rt_srcu);
	device = rt_device_find(removal->device_index);
	record = device ? rt_table_find(device, removal->kind, removal->id, removal->handle) : NULL;
	if (record)
		rt_table_remove(device, record);
	srcu_read_unlock(&rt_srcu, srcu);
}
