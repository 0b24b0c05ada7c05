// SPDX-License-Identifier: GPL-2.0
#include "core/health.h"
#include "core/table.h"
#include "kernel/cm_layout.h"
#include "objects/pin.h"
#include "probe/canary.h"
#include "status.h"

static u64 count_incomplete(const struct rt_viewer *viewer, struct rt_device *device)
{
	struct rt_record *context;
	u64 count = 0, marked;
	unsigned long id;

	if (!READ_ONCE(to_rt_ib_device(device)->has_incomplete))
		return 0;
	rt_for_each_record(context, id, device, RESTRACK_KIND_CTX)
		count += rt_record_get(context, RESTRACK_A_INCOMPLETE, &marked) &&
			 rt_viewer_sees_owner(viewer, &rt_record_owner(context)->identity);
	return count;
}

void rt_status_collect(const struct rt_viewer *viewer, struct rt_status *status)
{
	struct rt_usage visible = {};
	struct rt_device *device;
	unsigned long index;
	unsigned int kind;
	int srcu;

	/* First, as it brings the misses up to date. */
	status->probes_work = rt_probes_check();
	status->misses = rt_misses();
	status->repairs = rt_repairs();
	status->live_queries = true;
	status->cm_id_layout = rt_cm_layout_state();
	status->table_layout = RESTRACK_LAYOUT_STATE_CONFIRMED;
	status->incomplete_contexts = 0;

	srcu = srcu_read_lock(&rt_srcu);
	rt_for_each_device(index, device) {
		if (!to_rt_ib_device(device)->tables_readable)
			status->table_layout = RESTRACK_LAYOUT_STATE_UNKNOWN;
		if (!rt_viewer_sees_device(viewer, device))
			continue;
		status->live_queries &= rt_may_ask_driver(device, RDMA_RESTRACK_QP);
		rt_viewer_count(viewer, device, &visible);
		status->incomplete_contexts += count_incomplete(viewer, device);
	}
	status->memory = rt_allocated_bytes() + rt_devices_record_bytes();
	srcu_read_unlock(&rt_srcu, srcu);

	status->objects = 0;
	rt_for_each_object_kind(kind)
		status->objects += visible.count[kind];
}
