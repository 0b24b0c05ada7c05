/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_RXE_RXE_H
#define RT_DRIVERS_RXE_RXE_H

#include "objects/entry.h"

#define RT_RDMA_RXE RT_MODULE(CONFIG_RDMA_RXE, "rdma_rxe")

extern struct rt_hook_group rt_rxe_error_hooks;
extern struct rt_hook_group rt_rxe_packet_hooks;

void rt_rxe_qp_modified(struct rt_device *device, struct rt_record *qp,
			const struct ib_qp_attr *attr, int mask, struct rt_row *change);

int rt_rxe_add_device(struct rt_ib_device *device);
void rt_rxe_free_device(struct rt_ib_device *device);
void rt_rxe_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description);
void rt_rxe_explain_fault(struct rt_device *device, const struct ib_qp *qp, struct rt_error *error);

void rt_rxe_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row);

int rt_rxe_paging_start(void);
void rt_rxe_paging_stop(void);
void rt_rxe_describe_paging(struct ib_mr *mr, struct rt_row *row);

/* A real QP points to itself, which confirms the argument of a private function. */
static inline bool rt_is_qp(const struct ib_qp *qp)
{
	return qp->real_qp == qp;
}

#endif
