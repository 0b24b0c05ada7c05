/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_ASYNC_H
#define RT_WATCH_ASYNC_H

#include "objects/device.h"

int rt_async_start(void);
void rt_async_stop(void);
void rt_async_watch_handler(void (*handler)(struct ib_event *event, void *context));
void rt_report_error(enum restrack_kind kind, struct rdma_restrack_entry *entry,
		     enum restrack_cause cause);
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    enum restrack_cause cause, bool fatal);

#endif
