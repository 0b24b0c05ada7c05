/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_PRIVATE_H
#define RT_KERNEL_PRIVATE_H

#include <linux/uaccess.h>
#include <rdma/ib_umem_odp.h>
#include <rdma/ib_verbs.h>
#include <rdma/rdma_cm.h>

#include "uapi/restrack.h"

/* A slot of one of the kernel's tables. @entry is to compare, and NULL while it is hidden. */
struct rt_kernel_slot {
	u32 id;
	const struct rdma_restrack_entry *entry;
};

/* The calls into rdma_cm that make a scratch cm_id. */
struct rt_cm_calls {
	typeof(__rdma_create_kernel_id) *create;
	typeof(rdma_set_afonly) *set_afonly;
	typeof(rdma_bind_addr) *bind;
	typeof(rdma_destroy_id) *destroy;
};

/*
 * Reads a word that may have been freed. Where a pin doesn't hold up the destruction of an
 * object, the object may already have let go of its parents.
 */
#define rt_peek(value, source) (!copy_from_kernel_nofault(&(value), &(source), sizeof(value)))

bool rt_kernel_tables_readable(struct ib_device *ibdev);
size_t rt_kernel_table_read(struct ib_device *ibdev, enum rdma_restrack_type type, u32 first,
			    u32 last, struct rt_kernel_slot *slots, size_t room);

struct ib_ucontext *rt_uobject_context(const void *uobject, const struct ib_device *ibdev);

/* A real QP points to itself, which confirms the argument of a driver's private function. */
static inline bool rt_is_qp(const struct ib_qp *qp)
{
	return qp->real_qp == qp;
}

struct ib_umem *rt_rxe_umem_of(struct ib_mr *mr);
struct ib_mr *rt_rxe_mr_of(struct ib_umem_odp *umem);

int rt_cm_layout_confirm(const struct rt_cm_calls *calls);
void rt_cm_layout_forget(void);
enum restrack_layout_state rt_cm_layout_state(void);
struct rdma_cm_id *rt_cm_id_of(const struct rdma_restrack_entry *entry);
struct rdma_restrack_entry *rt_cm_id_entry(const struct rdma_cm_id *id);
bool rt_cm_id_read(const struct rdma_cm_id *id, u32 *state, u32 *qp_num);

#endif
