// SPDX-License-Identifier: GPL-2.0
/* Logs that an object has failed, for whichever hook learns of it. */

#include "core/transition.h"
#include "entry.h"
#include "error.h"

/* Works in any context. Only the first report of a failure is logged. */
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    const struct rt_error *error)
{
	struct rt_row change, details;

	rt_row_init(&change, record->kind);
	if (error->fatal)
		rt_row_set(&change, RESTRACK_A_QP_STATE, RESTRACK_QP_STATE_ERR);
	rt_error_details(error, &details);
	rt_table_change(device, record, &change, &details);
}

/* Some drivers put an object of another type in an event, so trust @entry only if it has a record. */
static struct rt_record *find_record(enum restrack_kind kind,
				     const struct rdma_restrack_entry *entry,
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

void rt_report_error(const struct rt_kind *kind, struct rdma_restrack_entry *entry,
		     enum restrack_cause cause)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *record = find_record(kind->kind, entry, &device);
	struct rt_row change;

	if (record) {
		/* So that the event has a CQ's size and users as they are now. */
		rt_row_init(&change, kind->kind);
		if (kind->listed.read_fresh)
			kind->listed.read_fresh(entry, &change);
		rt_table_change(device, record, &change, NULL);
		rt_report_record_error(device, record, &(struct rt_error){
			.cause = cause,
			.fatal = cause != RESTRACK_CAUSE_PATH_MIGRATION,
		});
	}
	srcu_read_unlock(&rt_srcu, srcu);
}
