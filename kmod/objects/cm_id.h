/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_CM_ID_H
#define RT_OBJECTS_CM_ID_H

#include <rdma/rdma_cm.h>

#include "core/row.h"

/* These take an endpoint that is as long as its family says. */
void rt_cm_set_source(struct rt_row *row, const void *endpoint);
void rt_cm_set_destination(struct rt_row *row, const void *endpoint);
void rt_cm_id_describe(struct rdma_cm_id *id, struct rt_row *row);

#endif
