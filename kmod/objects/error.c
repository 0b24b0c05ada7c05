// SPDX-License-Identifier: GPL-2.0
/* Logs that an object has failed, for whichever hook learns of it. */

#include "core/transition.h"
#include "entry.h"
#include "error.h"

/* Works in any context. Only the first report of a failure is logged. */
void rt_report_error_with(struct rt_device *device, struct rt_record *record,
			  const struct rt_error *error, struct rt_row *change)
{
	struct rt_row details;
	u64 peer;

	/* A QP that a scan found before it was connected may have been connected unseen too. */
	if (record->flags & RT_RECORD_ADOPTED && rt_record_get(record, RESTRACK_A_RQPN, &peer) &&
	    !peer)
		rt_row_unset(change, RESTRACK_A_RQPN);
	if (error->fatal)
		rt_row_set(change, RESTRACK_A_QP_STATE, RESTRACK_QP_STATE_ERR);
	rt_error_details(error, &details);
	rt_table_change(device, record, change, &details);
}

/* The same, for an object of which nothing else has just been read. */
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    const struct rt_error *error)
{
	struct rt_row change;

	rt_row_init(&change, record->kind);
	rt_report_error_with(device, record, error, &change);
}

/* For an @entry that may be of another kind, freed, or no entry at all. NULL unless it is live. */
struct rt_record *rt_confirm_entry(enum restrack_kind kind, const struct rdma_restrack_entry *entry,
				   struct rt_device **device)
{
	struct rt_record *record;
	unsigned long index;
	u32 id;

	if (!rt_peek(id, entry->id))
		return NULL;
	rt_for_each_device(index, *device) {
		record = rt_table_find(*device, kind, id, entry);
		if (record)
			return record;
	}
	return NULL;
}

/* Does nothing unless @qp is a live QP, so it may be a guess. */
void rt_report_qp_error(const struct ib_qp *qp, const struct rt_error *error)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = rt_confirm_entry(RESTRACK_KIND_QP, &qp->res, &device);

	if (record)
		rt_report_record_error(device, record, error);
	srcu_read_unlock(&rt_srcu, srcu);
}

/* For a QP that may have failed without the module being able to tell. */
void rt_doubt_qp_state(struct rt_device *device, struct rt_record *qp)
{
	struct rt_row change;

	if (!rt_qp_is_running(qp))
		return;
	rt_row_init(&change, RESTRACK_KIND_QP);
	rt_row_set_flag(&change, RESTRACK_A_UNCONFIRMED, true);
	rt_table_change(device, qp, &change, NULL);
}
