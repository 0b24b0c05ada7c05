/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_CM_EVENTS_H
#define RT_WATCH_CM_EVENTS_H

#include <rdma/rdma_cm.h>

#include "core/row.h"

int rt_cm_events_start(void);
void rt_cm_events_stop(void);

/* These are for hooks, which must be sure that the cm_id lives. */
void rt_cm_note_change(struct rdma_cm_id *id);
void rt_cm_note_established(struct rdma_cm_id *id);
void rt_cm_post(struct rdma_cm_id *id, enum restrack_event_type type, struct rt_row *fields,
		const struct rt_row *details);

#endif
