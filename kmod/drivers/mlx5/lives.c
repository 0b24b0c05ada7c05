// SPDX-License-Identifier: GPL-2.0
/*
 * The lives of the QPs whose rings are read.
 *
 * A QP number is used again after a reset or a destroy, while its old errors are still in the
 * ring. So each life of a QP, from INIT to ERR, RESET or its end, begins by noting whether the
 * ring holds errors with its number. If it does, only entries that are certainly new count.
 */

#include "causes.h"
#include "core/table.h"
#include "lives.h"
#include "rings.h"
#include "watch.h"

static atomic_t last_life;

/*
 * Everything in the rings is read first, so that what is read later belongs to the new life.
 * @is_read: the caller has just done that.
 */
static void begin_life(struct rt_mlx5 *adapter, struct rt_watch *watch, bool is_read)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	bool blind = false;
	struct rt_ring *ring;
	struct rt_tie *tie;

	rt_for_each_tie(tie, watch) {
		ring = rt_ring_of(adapter, tie);
		if (!ring)
			continue;
		rt_rings_lock(adapter, ring);
		if (!is_read && ring->has_old_qps && !rt_ring_step(ring, &reader))
			blind = true;
		spin_lock(&watch->lock);
		tie->gaps = ring->gaps;
		tie->cleanings = ring->cleanings;
		tie->has_old_errors = rt_ring_may_hold_error(ring, watch->qpn);
		spin_unlock(&watch->lock);
		spin_unlock(&ring->lock);
	}

	spin_lock(&watch->lock);
	watch->life = atomic_inc_return(&last_life) | BIT(31);
	watch->blind = blind;
	watch->reported = false;
	watch->trusted = false;
	watch->flushed_at = 0;
	spin_unlock(&watch->lock);
}

static void end_life(struct rt_mlx5 *adapter, struct rt_watch *watch)
{
	struct rt_ring *ring;
	struct rt_tie *tie;

	if (!READ_ONCE(watch->life))
		return;
	spin_lock(&watch->lock);
	watch->life = 0;
	spin_unlock(&watch->lock);
	rt_for_each_tie(tie, watch) {
		ring = rt_ring_of(adapter, tie);
		if (ring) {
			spin_lock(&ring->lock);
			ring->has_old_qps = true;
			spin_unlock(&ring->lock);
		}
	}
}

/* For a modification that has succeeded, before the record shows it. */
void rt_lives_follow_state(struct rt_mlx5 *adapter, const struct rt_record *qp, u32 state)
{
	struct rt_watch *watch = rt_watch_of(adapter, qp->id, qp->handle);

	if (watch && (state == IB_QPS_RESET || state == IB_QPS_ERR))
		end_life(adapter, watch);
	else if (watch && !READ_ONCE(watch->life))
		begin_life(adapter, watch, false);
}

static void add_tie(struct rt_mlx5 *adapter, struct rt_watch *watch, const struct rt_row *qp,
		    unsigned int field, const void *context)
{
	const struct rt_record *cq = NULL;
	const struct rt_ring *ring = NULL;
	struct rt_tie tie = {};

	if (rt_row_has(qp, field))
		cq = rt_table_load(adapter->device, RESTRACK_KIND_CQ, rt_row_get(qp, field));
	if (cq && cq->key) {
		tie.cqn = xa_to_value(cq->key);
		ring = rt_id_map_load(&adapter->rings, tie.cqn);
	}
	if (ring && ring->context == context)
		tie.serial = ring->serial;
	if (!watch->tie_count || tie.serial != watch->ties[0].serial)
		watch->ties[watch->tie_count++] = tie;
}

/* Reads all of each ring, in steps, and finds why a QP failed before the module came. */
static void adopt(struct rt_mlx5 *adapter, struct rt_watch *watch, struct rt_description *qp)
{
	bool has_state = rt_row_has(&qp->row, RESTRACK_A_QP_STATE);
	u32 state = rt_row_get(&qp->row, RESTRACK_A_QP_STATE);
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	struct rt_ring_error entry;
	struct rt_ring *ring;
	struct rt_tie *tie;
	bool done;

	rt_for_each_tie(tie, watch) {
		reader.entries_read = 0;
		for (done = false; !done && (ring = rt_ring_of(adapter, tie)); cond_resched()) {
			rt_rings_lock(adapter, ring);
			done = rt_ring_step(ring, &reader) ||
			       reader.entries_read >= 2ULL * ring->entries.count;
			if (done && has_state && state == IB_QPS_ERR &&
			    rt_ring_last_error(ring, watch->qpn, &entry))
				qp->error = rt_mlx5_error(watch, &entry);
			spin_unlock(&ring->lock);
		}
	}
	if (!has_state || (state != IB_QPS_RESET && state != IB_QPS_ERR))
		begin_life(adapter, watch, true);
}

static void free_watch(struct rcu_head *rcu)
{
	rt_free(container_of(rcu, struct rt_watch, rcu), sizeof(struct rt_watch));
}

static void discard(struct rt_mlx5 *adapter, struct rt_watch *watch)
{
	end_life(adapter, watch);
	call_srcu(&rt_srcu, &watch->rcu, free_watch);
}

/* For a QP that is about to get its record. Sleeps only if it is being adopted. */
void rt_lives_watch(struct rt_mlx5 *adapter, struct rt_description *qp, const void *context)
{
	u32 type = rt_row_get(&qp->row, RESTRACK_A_QP_TYPE);
	bool adopted = qp->flags & RT_RECORD_ADOPTED;
	struct rt_watch *watch, *old;

	if (adopted && rt_id_map_load(&adapter->watches, qp->id))
		return;
	watch = rt_zalloc(sizeof(*watch), RT_GFP_HOOK);
	if (!watch)
		return;
	spin_lock_init(&watch->lock);
	watch->handle = qp->handle;
	watch->qpn = qp->id;
	watch->fails_whole = type != IB_QPT_UD && type != IB_QPT_UC;
	add_tie(adapter, watch, &qp->row, RESTRACK_A_SEND_CQN, context);
	if (rt_row_has(&qp->row, RESTRACK_A_RECV_CQN))
		add_tie(adapter, watch, &qp->row, RESTRACK_A_RECV_CQN, context);

	if (adopted)
		old = ERR_PTR(rt_id_map_insert(&adapter->watches, qp->id, watch));
	else
		old = rt_id_map_replace(&adapter->watches, qp->id, watch);
	if (IS_ERR(old))
		free_watch(&watch->rcu);
	else if (old)
		discard(adapter, old);
	else if (adopted)
		adopt(adapter, watch, qp);
}

void rt_lives_forget(struct rt_mlx5 *adapter, u32 qpn, const void *handle)
{
	struct rt_watch *watch = rt_watch_of(adapter, qpn, handle);

	if (watch && rt_id_map_remove(&adapter->watches, qpn, watch))
		discard(adapter, watch);
}

/* For an adapter that no hook can reach any more. */
void rt_lives_free(struct rt_mlx5 *adapter)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_watch *watch;
	unsigned long qpn;

	rt_id_map_for_each(&adapter->watches, qpn, watch)
		free_watch(&watch->rcu);
	srcu_read_unlock(&rt_srcu, srcu);
	rt_id_map_destroy(&adapter->watches);
	xa_destroy(&adapter->flushed);
}
