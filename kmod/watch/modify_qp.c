// SPDX-License-Identifier: GPL-2.0
/* Follows a QP through modify_qp. */

#include "modify_qp.h"
#include "objects/entry.h"
#include "objects/kinds.h"
#include "objects/port.h"
#include "objects/qp_attributes.h"
#include "objects/verb_call.h"

static struct rt_record *record_of(struct ib_qp *qp, struct rt_device **device)
{
	if (likely(!rt_is_untracked(&qp->res)))
		return rt_record_of(qp, RESTRACK_KIND_QP, device);
	*device = rt_device_of(qp->device);
	if (!*device || !rt_driver_of(*device)->find_untracked_qp)
		return NULL;
	return rt_driver_of(*device)->find_untracked_qp(*device, qp);
}

/*
 * A move to ERR that the owner asks for is no error. A listing can see the new state before the
 * call returns, so the record is marked in advance.
 */
int rt_on_modify_qp(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_modification *call = (void *)instance->data;
	struct rt_device *device;
	struct rt_record *record;
	int srcu;

	call->qp = rt_call_argument(regs, 0);
	call->attr = rt_call_argument(regs, 1);
	call->mask = regs_get_kernel_argument(regs, 2);
	call->explains_error = false;
	if (!(call->mask & IB_QP_STATE) ||
	    (call->attr->qp_state != IB_QPS_ERR && call->attr->qp_state != IB_QPS_RESET))
		return 0;

	srcu = srcu_read_lock(&rt_srcu);
	record = record_of(call->qp, &device);
	if (record && rt_driver_of(device)->qp_stopping)
		rt_driver_of(device)->qp_stopping(device, record);
	if (record && call->attr->qp_state == IB_QPS_ERR)
		call->explains_error = !xchg(&record->error_explained, true);
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

static void record_change(struct rt_device *device, struct rt_record *record,
			  const struct rt_modification *call)
{
	const struct rt_driver *driver = rt_driver_of(device);
	struct rt_row change;

	/* The QP may have been adopted since the call began. */
	if (call->mask & IB_QP_STATE && call->attr->qp_state == IB_QPS_ERR)
		WRITE_ONCE(record->error_explained, true);
	rt_row_init(&change, RESTRACK_KIND_QP);
	rt_qp_change_attributes(call->qp, call->attr, call->mask, &change);
	if (call->mask & IB_QP_AV)
		rt_port_describe(device, &call->attr->ah_attr, &change);
	if (driver->qp_modified)
		driver->qp_modified(device, record, call->attr, call->mask, &change);
	rt_table_change(device, record, &change, NULL);
}

int rt_on_modified_qp(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct rt_modification *call = (void *)instance->data;
	int srcu = srcu_read_lock(&rt_srcu);
	int error = regs_return_value(regs);
	struct rt_device *device;
	struct rt_record *record = record_of(call->qp, &device);

	if (error)
		rt_verb_note_object(record ? record->id : call->qp->res.id, 0);
	if (record && !error)
		record_change(device, record, call);
	else if (record && call->explains_error)
		WRITE_ONCE(record->error_explained, false);
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}
