/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_QP_H
#define RT_OBJECTS_QP_H

#include "device.h"

void rt_qp_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		    struct rt_description *description);
void rt_qp_query(struct ib_qp *qp, bool with_path, struct rt_row *row);
bool rt_qp_modifying(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask);
void rt_qp_modified(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask);
void rt_qp_not_modified(struct ib_qp *qp);

#endif
