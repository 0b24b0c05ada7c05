// SPDX-License-Identifier: GPL-2.0
/* Follows the PDs, CQs, SRQs and QPs that programs make through the ordinary verbs. */

#include "causes.h"
#include "dct.h"
#include "layout.h"
#include "lives.h"
#include "objects/entry.h"
#include "objects/error.h"
#include "objects/kinds.h"
#include "rings.h"
#include "syndrome.h"
#include "verbs.h"

static void describe_qp(struct rt_mlx5 *adapter, struct ib_qp *qp,
			struct rt_description *description)
{
	struct rt_record *known = NULL;

	/* A scan that reads a QP again may have found it in ERR, and the ring has the cause. */
	if (description->flags & RT_RECORD_ADOPTED)
		known = rt_table_find(adapter->device, RESTRACK_KIND_QP, qp->res.id, &qp->res);
	if (known)
		rt_causes_check(adapter, known, true);
	if (known && rt_row_has(&description->row, RESTRACK_A_QP_STATE) &&
	    rt_row_get(&description->row, RESTRACK_A_QP_STATE) == IB_QPS_RTS &&
	    !READ_ONCE(known->error_explained))
		rt_lives_follow_state(adapter, known, IB_QPS_RTS);
	/* A raw packet QP is several objects of the firmware, whose entries name none of them. */
	if (rt_is_untracked(&qp->res) || qp->qp_type == IB_QPT_RAW_PACKET)
		return;
	rt_row_set_flag(&description->row, RESTRACK_A_DCI, qp->qp_type == IB_QPT_DRIVER);
	rt_lives_watch(adapter, description, rt_context_of(description, qp->uobject, qp->device));
}

/* @rings_are_safe: the hooks that let go of a CQ's memory are armed. */
void rt_mlx5_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		      struct rt_description *description, bool rings_are_safe)
{
	struct rt_mlx5 *adapter = rt_mlx5_of(device);
	bool has_number = false;
	u32 number;

	if (!entry->user)
		return;
	if (entry->type == RDMA_RESTRACK_QP)
		describe_qp(adapter, to_object(ib_qp, entry), description);
	else if (entry->type == RDMA_RESTRACK_PD)
		has_number = rt_mlx5_pd_number(to_object(ib_pd, entry), &number);
	else if (entry->type == RDMA_RESTRACK_CQ)
		has_number = rt_mlx5_cq_number(to_object(ib_cq, entry), &number);
	else if (entry->type == RDMA_RESTRACK_SRQ)
		has_number = rt_mlx5_srq_number(to_object(ib_srq, entry), &number);
	if (!has_number)
		return;

	description->key = rt_mlx5_key(number);
	if (entry->type == RDMA_RESTRACK_CQ && rings_are_safe)
		rt_rings_add_cq(adapter, to_object(ib_cq, entry), number,
				description->flags & RT_RECORD_ADOPTED);
}

/* A listing reads no ring, unless the driver has just said that the QP has failed. */
bool rt_mlx5_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change)
{
	struct ib_device *ibdev = to_rt_ib_device(device)->ibdev;
	struct rt_mlx5 *adapter = rt_mlx5_of(device);

	if (record->kind != RESTRACK_KIND_QP || !rt_record_owner(record)->identity.nr)
		return false;
	if (!rt_row_has(change, RESTRACK_A_QP_STATE)) {
		rt_row_set_flag(change, RESTRACK_A_UNCONFIRMED, rt_qp_is_running(record) &&
				rt_causes_check(adapter, record, false) != RT_NO_ERROR);
		return true;
	}

	rt_row_unset(change, RESTRACK_A_UNCONFIRMED);
	if (rt_row_get(change, RESTRACK_A_QP_STATE) == IB_QPS_ERR && rt_qp_is_running(record) &&
	    rt_causes_check(adapter, record, true) != RT_NO_ERROR && ib_device_try_get(ibdev)) {
		rt_syndrome_ask(adapter, record->id);
		ib_device_put(ibdev);
	}
	return true;
}

/* After a reset the library cleans the ring, and after a move to ERR flushes are no news. */
void rt_mlx5_qp_stopping(struct rt_device *device, struct rt_record *qp)
{
	rt_causes_conclude(rt_mlx5_of(device), qp, false);
}

void rt_mlx5_qp_modified(struct rt_device *device, struct rt_record *qp,
			 const struct ib_qp_attr *attr, int mask, struct rt_row *change)
{
	if (mask & IB_QP_STATE)
		rt_lives_follow_state(rt_mlx5_of(device), qp, attr->qp_state);
	if (qp->flags & RT_RECORD_UNLISTED)
		rt_dct_modified(change);
}

void rt_mlx5_on_destroy_qp(const struct rt_hit *hit)
{
	struct ib_qp *qp = rt_entry_argument(hit, 0);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = qp->res.user ? rt_mlx5_find(qp->device) : NULL;
	struct rt_record *record;

	if (adapter && rt_is_untracked(&qp->res)) {
		rt_dct_remove(adapter, qp);
	} else if (adapter) {
		record = rt_table_find(adapter->device, RESTRACK_KIND_QP, qp->res.id, &qp->res);
		if (record)
			rt_causes_conclude(adapter, record, true);
		rt_lives_forget(adapter, qp->qp_num, &qp->res);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

static void let_go(struct ib_cq *cq, void (*action)(struct rt_mlx5 *adapter, u32 cqn))
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = cq->uobject ? rt_mlx5_find(cq->device) : NULL;
	u32 cqn;

	if (adapter && rt_mlx5_cq_number(cq, &cqn))
		action(adapter, cqn);
	srcu_read_unlock(&rt_srcu, srcu);
}

/* The core lets no CQ go that a QP uses, so nothing in its ring matters any more. */
static void remove_unread(struct rt_mlx5 *adapter, u32 cqn)
{
	rt_rings_remove(adapter, cqn, NULL);
}

static void read_and_suspend(struct rt_mlx5 *adapter, u32 cqn)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);

	rt_rings_suspend(adapter, cqn, &reader);
}

void rt_mlx5_on_destroy_cq(const struct rt_hit *hit)
{
	let_go(rt_entry_argument(hit, 0), remove_unread);
}

void rt_mlx5_on_resize_cq(const struct rt_hit *hit)
{
	let_go(rt_entry_argument(hit, 0), read_and_suspend);
}
