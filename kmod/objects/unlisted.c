// SPDX-License-Identifier: GPL-2.0
/* Records of the objects that only uverbs keeps track of. The handle of each is its uobject. */

#include "core/table.h"
#include "unlisted.h"

#define HANDLE_BITS 31

/* A number is the cheaper key: that of its context, and its handle there. */
static const void *key_of(const struct rt_kind *kind, const struct ib_uobject *uobject)
{
	const struct ib_ucontext *context = READ_ONCE(uobject->context);

	if (kind->unlisted.is_parent || !context || !context->res.valid)
		return READ_ONCE(uobject->object);
	return xa_mk_value((unsigned long)context->res.id << HANDLE_BITS | uobject->id);
}

/* Returns false outside a verb. */
static bool remove_at_return(struct rt_removal removal)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call)
		call->removal = removal;
	return call;
}

/* @attrs are those of the verb that has just made it, or NULL to adopt it. */
int rt_unlisted_add(struct rt_device *device, const struct rt_kind *kind,
		    const struct ib_uobject *uobject, const struct uverbs_attr_bundle *attrs)
{
	const struct rt_ib_device *state = to_rt_ib_device(device);
	struct rt_description description __uninitialized;

	description.handle = uobject;
	description.key = key_of(kind, uobject);
	description.id = rt_table_new_id(device, kind->kind);
	description.flags = RT_RECORD_UNLISTED | (attrs ? 0 : RT_RECORD_ADOPTED);
	description.announce = attrs || state->repairing || READ_ONCE(state->is_new);
	/* Nothing remembers who made an old one, so it goes to the owner of its context. */
	description.creator.thread = attrs ? current : uobject->context->res.task;
	description.creator.name = "";
	description.creator.role = 0;

	rt_row_init_object(&description.row, kind->kind, description.id);
	rt_row_set(&description.row, RESTRACK_A_CTXN, uobject->context->res.id);
	kind->unlisted.describe(device, uobject, attrs, &description);
	/* A verb that has made its object may still fail, and not all then destroy it. */
	if (attrs)
		remove_at_return((struct rt_removal){
			uobject, device->index, description.id, kind->kind, .on_failure = true
		});
	return rt_table_add(device, &description, RT_GFP_HOOK);
}

/* A destroyed object keeps its record until its verb returns, so the newest match is the one. */
struct rt_record *rt_unlisted_find(struct rt_device *device, const struct rt_kind *kind,
				   const struct ib_uobject *uobject)
{
	const void *key = key_of(kind, uobject);
	struct rt_record *record, *found = NULL;

	if (xa_is_value(key)) {
		record = rt_table_with_number(device, kind->kind, key);
		return record && record->handle == uobject ? record : NULL;
	}
	rt_for_each_with_key(record, device, kind->kind, key)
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

/* A program's destroy may be refused, so its record waits for the result. Clean-up can't be. */
void rt_unlisted_remove(struct rt_device *device, struct rt_record *record,
			enum rdma_remove_reason why)
{
	struct rt_removal removal = { record->handle, device->index, record->id, record->kind };

	if (why == RDMA_REMOVE_DESTROY && remove_at_return(removal))
		rt_verb_note_object(record->id, 0);
	else
		rt_table_remove(device, record);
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
