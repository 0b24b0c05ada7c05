/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_QP_ATTRIBUTES_H
#define RT_OBJECTS_QP_ATTRIBUTES_H

#include "device.h"

void rt_qp_initial_attributes(struct ib_qp *qp, struct rt_row *row);
void rt_qp_forget_path(struct rt_row *row);
void rt_qp_change_attributes(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask,
			     struct rt_row *row);
void rt_qp_set_sizes(const struct ib_qp_cap *sizes, bool exact, struct rt_row *row);
void rt_qp_query(struct rt_device *device, struct ib_qp *qp, bool with_path, struct rt_row *row);

#endif
