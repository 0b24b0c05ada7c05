/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_STATUS_H
#define RT_WATCH_STATUS_H

#include "core/viewer.h"

/* The module's health as one viewer sees it, but for the hooks. Private to its collector. */
struct rt_status {
	bool probes_work;
	u64 objects;
	u64 memory;
	u64 misses;
	u64 repairs;
	u64 incomplete_contexts;
	bool live_queries;
	enum restrack_layout_state cm_id_layout;
	enum restrack_layout_state table_layout;
};

void rt_status_collect(const struct rt_viewer *viewer, struct rt_status *status);

#endif
