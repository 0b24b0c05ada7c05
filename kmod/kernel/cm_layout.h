/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_CM_LAYOUT_H
#define RT_KERNEL_CM_LAYOUT_H

#include <rdma/ib_verbs.h>
#include <rdma/rdma_cm.h>

#include "uapi/restrack.h"

/* The calls into rdma_cm that make a scratch cm_id. */
struct rt_cm_calls {
	typeof(__rdma_create_kernel_id) *create;
	typeof(rdma_set_afonly) *set_afonly;
	typeof(rdma_bind_addr) *bind;
	typeof(rdma_destroy_id) *destroy;
};

int rt_cm_layout_confirm(const struct rt_cm_calls *calls);
void rt_cm_layout_forget(void);
enum restrack_layout_state rt_cm_layout_state(void);
struct rdma_cm_id *rt_cm_id_of(const struct rdma_restrack_entry *entry);
struct rdma_restrack_entry *rt_cm_id_entry(const struct rdma_cm_id *id);
bool rt_cm_id_read(const struct rdma_cm_id *id, u32 *state, u32 *qp_num);

#endif
