/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_ERROR_H
#define RT_OBJECTS_ERROR_H

#include "kind.h"

void rt_report_error(const struct rt_kind *kind, struct rdma_restrack_entry *entry,
		     enum restrack_cause cause);
void rt_report_record_error(struct rt_device *device, struct rt_record *record,
			    const struct rt_error *error);

#endif
