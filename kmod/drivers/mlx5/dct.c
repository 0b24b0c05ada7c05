// SPDX-License-Identifier: GPL-2.0
/*
 * DCTs that are made through verbs. The firmware knows nothing of one until it is moved to RTR,
 * so it has no number before that. Some versions of the driver keep it out of the kernel's table.
 * Others, as in DOCA, put it there as QP 0, which works for only one at a time.
 */

#include "dct.h"
#include "objects/kinds.h"
#include "objects/verb_call.h"

/* Above the ids of QPs that have numbers, the special ones of each port included. */
#define FIRST_ID 0xff000000

static unsigned long key_of(const struct ib_qp *qp)
{
	return (unsigned long)qp / sizeof(*qp);
}

bool rt_is_dct(const struct ib_qp *qp)
{
	return qp->qp_type == IB_QPT_DRIVER && !qp->qp_num;
}

void rt_dct_add(struct rt_device *device, struct ib_qp *qp)
{
	struct rt_description description;

	if (!rt_is_dct(qp))
		return;
	rt_object_describe(device, &qp->res, false, &description);
	description.flags = RT_RECORD_UNLISTED | RT_RECORD_UNCOUNTED;
	rt_row_set_flag(&description.row, RESTRACK_A_DCT, true);
	do {
		description.id = FIRST_ID | rt_table_new_id(device, RESTRACK_KIND_QP);
	} while (rt_table_load(device, RESTRACK_KIND_QP, description.id));

	if (!xa_is_err(xa_store(&rt_mlx5_of(device)->dcts, key_of(qp), xa_mk_value(description.id),
				RT_GFP_HOOK)))
		rt_table_add(device, &description, RT_GFP_HOOK);
}

struct rt_record *rt_dct_find(struct rt_device *device, const struct ib_qp *qp)
{
	void *id = xa_load(&rt_mlx5_of(device)->dcts, key_of(qp));

	return id ? rt_table_find(device, RESTRACK_KIND_QP, xa_to_value(id), &qp->res) : NULL;
}

/* The firmware has just made a DCT. */
void rt_dct_note_number(u32 number)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call)
		call->driver_note = number;
}

void rt_dct_modified(struct rt_row *change)
{
	const struct rt_verb_call *call = rt_current_verb_call();

	if (call && call->driver_note)
		rt_row_set(change, RESTRACK_A_LQPN, call->driver_note);
}

void rt_dct_remove(struct rt_mlx5 *adapter, const struct ib_qp *qp)
{
	struct rt_record *record = rt_dct_find(adapter->device, qp);

	xa_erase(&adapter->dcts, key_of(qp));
	if (record)
		rt_table_remove(adapter->device, record);
}
