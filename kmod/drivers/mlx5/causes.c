// SPDX-License-Identifier: GPL-2.0
/*
 * Ties the errors in rings to the QPs that they are about.
 *
 * A QP number is used again after a reset or a destroy, while its old errors are still in the
 * ring. So each life of a QP, from INIT to ERR, RESET or its end, begins by noting whether the
 * ring holds errors with its number. If it does, only entries that are certainly new count.
 */

#include "causes.h"
#include "core/table.h"
#include "firmware.h"
#include "objects/error.h"
#include "rings.h"

/* Marks the watches that have seen only flushes. */
#define FLUSHED XA_MARK_0

/* Time for the real cause to arrive by the QP's other ring, or by an asynchronous event. */
#define FLUSH_PATIENCE (HZ / 2)

/**
 * struct tie - a QP's use of one ring
 * @cqn: the firmware's number for the CQ
 * @serial: the ring's, or 0 if there is none
 * @gaps: the ring's, when this life began
 * @cleanings: likewise
 * @has_old_errors: the ring then held errors with this QP's number, until its next cleaning
 */
struct tie {
	u32 cqn;
	u32 serial;
	u32 gaps;
	u32 cleanings;
	bool has_old_errors;
};

/**
 * struct rt_watch - a program's QP whose rings are read
 * @lock: guards what follows @tie_count; a table's lock nests inside it
 * @rcu: for freeing after readers
 * @handle: that of its record
 * @qpn: its number
 * @fails_whole: any error moves it to ERR, as on the reliable transports
 * @tie_count: how many rings it uses
 * @ties: their numbers never change
 * @life: differs for each life of each QP, and is 0 between two
 * @blind: old entries can't be told from new ones in this life
 * @reported: an error has been reported in this life
 * @trusted: the firmware has just confirmed its state
 * @flushed_at: when a flush was first seen in this life, in jiffies, or 0
 */
struct rt_watch {
	spinlock_t lock;	/* see above */
	struct rcu_head rcu;
	const void *handle;
	u32 qpn;
	bool fails_whole;
	u8 tie_count;
	struct tie ties[2];
	u32 life;
	bool blind;
	bool reported;
	bool trusted;
	unsigned long flushed_at;
};

#define for_each_tie(tie, watch) \
	for (tie = (watch)->ties; tie < (watch)->ties + (watch)->tie_count; tie++)

static const u8 causes[] = {
	[MLX5_CQE_SYNDROME_LOCAL_LENGTH_ERR] = RESTRACK_CAUSE_LOCAL_LENGTH,
	[MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR] = RESTRACK_CAUSE_LOCAL_QP_OPERATION,
	[MLX5_CQE_SYNDROME_LOCAL_PROT_ERR] = RESTRACK_CAUSE_LOCAL_PROTECTION,
	[MLX5_CQE_SYNDROME_MW_BIND_ERR] = RESTRACK_CAUSE_MW_BIND,
	[MLX5_CQE_SYNDROME_BAD_RESP_ERR] = RESTRACK_CAUSE_BAD_RESPONSE,
	[MLX5_CQE_SYNDROME_LOCAL_ACCESS_ERR] = RESTRACK_CAUSE_LOCAL_ACCESS,
	[MLX5_CQE_SYNDROME_REMOTE_INVAL_REQ_ERR] = RESTRACK_CAUSE_REMOTE_INVALID_REQUEST,
	[MLX5_CQE_SYNDROME_REMOTE_ACCESS_ERR] = RESTRACK_CAUSE_REMOTE_ACCESS,
	[MLX5_CQE_SYNDROME_REMOTE_OP_ERR] = RESTRACK_CAUSE_REMOTE_OPERATION,
	[MLX5_CQE_SYNDROME_TRANSPORT_RETRY_EXC_ERR] = RESTRACK_CAUSE_RETRY_EXCEEDED,
	[MLX5_CQE_SYNDROME_RNR_RETRY_EXC_ERR] = RESTRACK_CAUSE_RNR_RETRY_EXCEEDED,
	[MLX5_CQE_SYNDROME_REMOTE_ABORTED_ERR] = RESTRACK_CAUSE_REMOTE_ABORT,
};

static atomic_t last_life;

/* A flush, and any syndrome that the driver doesn't know either, is RESTRACK_CAUSE_UNKNOWN. */
enum restrack_cause rt_mlx5_cause(u8 syndrome)
{
	return syndrome < ARRAY_SIZE(causes) ? causes[syndrome] : RESTRACK_CAUSE_UNKNOWN;
}

static struct rt_error error_of(const struct rt_watch *watch, const struct rt_ring_error *entry)
{
	return (struct rt_error){
		.cause = rt_mlx5_cause(entry->syndrome),
		.fatal = watch->fails_whole,
		.found = true,
		.has_vendor_err = true,
		.vendor_err = entry->vendor_err,
	};
}

static void report(struct rt_mlx5 *adapter, struct rt_watch *watch, const struct rt_error *error)
{
	struct rt_record *qp = rt_table_find(adapter->device, RESTRACK_KIND_QP, watch->qpn,
					     watch->handle);

	lockdep_assert_held(&watch->lock);

	watch->reported = true;
	if (qp)
		rt_report_record_error(adapter->device, qp, error);
}

/* An entry can name any QP, so it counts only for one that uses this very ring. */
static bool is_about(const struct rt_watch *watch, const struct rt_ring *ring,
		     const struct rt_ring_error *entry)
{
	const struct tie *tie;

	lockdep_assert_held(&watch->lock);

	if (!watch->life || watch->blind || watch->reported)
		return false;
	for_each_tie(tie, watch)
		if (tie->serial == ring->serial)
			return !entry->maybe_old || !tie->has_old_errors ||
			       tie->cleanings != ring->cleanings;
	return false;
}

static void take_error(struct rt_mlx5 *adapter, struct rt_watch *watch,
		       const struct rt_ring_error *entry)
{
	struct rt_error error = error_of(watch, entry);

	if (error.cause != RESTRACK_CAUSE_UNKNOWN) {
		report(adapter, watch, &error);
	} else if (entry->syndrome == MLX5_CQE_SYNDROME_WR_FLUSH_ERR && !watch->flushed_at) {
		watch->flushed_at = jiffies | 1;
		if (watch->fails_whole)
			xa_set_mark(&adapter->watches, watch->qpn, FLUSHED);
	}
}

static void on_error(struct rt_ring *ring, const struct rt_ring_error *entry, void *context)
{
	struct rt_mlx5 *adapter = context;
	struct rt_watch *watch = xa_load(&adapter->watches, entry->qpn);

	if (!watch)
		return;
	spin_lock(&watch->lock);
	if (is_about(watch, ring, entry))
		take_error(adapter, watch, entry);
	spin_unlock(&watch->lock);
}

struct rt_ring_reader rt_causes_reader(struct rt_mlx5 *adapter)
{
	return (struct rt_ring_reader){ .on_error = on_error, .context = adapter };
}

static struct rt_ring *ring_of(struct rt_mlx5 *adapter, const struct tie *tie)
{
	struct rt_ring *ring = xa_load(&adapter->rings, tie->cqn);

	return ring && ring->serial == tie->serial ? ring : NULL;
}

static struct rt_watch *watch_of(struct rt_mlx5 *adapter, u32 qpn, const void *handle)
{
	struct rt_watch *watch = xa_load(&adapter->watches, qpn);

	return watch && watch->handle == handle ? watch : NULL;
}

/*
 * Everything in the rings is read first, so that what is read later belongs to the new life.
 * @is_read: the caller has just done that.
 */
static void begin_life(struct rt_mlx5 *adapter, struct rt_watch *watch, bool is_read)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	bool blind = false;
	struct rt_ring *ring;
	struct tie *tie;

	for_each_tie(tie, watch) {
		ring = ring_of(adapter, tie);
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
	struct tie *tie;

	if (!READ_ONCE(watch->life))
		return;
	spin_lock(&watch->lock);
	watch->life = 0;
	spin_unlock(&watch->lock);
	for_each_tie(tie, watch) {
		ring = ring_of(adapter, tie);
		if (ring) {
			spin_lock(&ring->lock);
			ring->has_old_qps = true;
			spin_unlock(&ring->lock);
		}
	}
}

/* For a modification that has succeeded, before the record shows it. */
void rt_causes_follow_state(struct rt_mlx5 *adapter, const struct rt_record *qp, u32 state)
{
	struct rt_watch *watch = watch_of(adapter, qp->id, qp->handle);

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
	struct tie tie = {};

	if (rt_row_has(qp, field))
		cq = rt_table_load(adapter->device, RESTRACK_KIND_CQ, rt_row_get(qp, field));
	if (cq && cq->key) {
		tie.cqn = xa_to_value(cq->key);
		ring = xa_load(&adapter->rings, tie.cqn);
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
	struct tie *tie;
	bool done;

	for_each_tie(tie, watch) {
		reader.entries_read = 0;
		for (done = false; !done && (ring = ring_of(adapter, tie)); cond_resched()) {
			rt_rings_lock(adapter, ring);
			done = rt_ring_step(ring, &reader) ||
			       reader.entries_read >= 2ULL * ring->entries.count;
			if (done && has_state && state == IB_QPS_ERR &&
			    rt_ring_last_error(ring, watch->qpn, &entry))
				qp->error = error_of(watch, &entry);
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
void rt_causes_watch(struct rt_mlx5 *adapter, struct rt_description *qp, const void *context)
{
	u32 type = rt_row_get(&qp->row, RESTRACK_A_QP_TYPE);
	bool adopted = qp->flags & RT_RECORD_ADOPTED;
	struct rt_watch *watch, *old;

	if (adopted && xa_load(&adapter->watches, qp->id))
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
		old = xa_cmpxchg(&adapter->watches, qp->id, NULL, watch, RT_GFP_HOOK);
	else
		old = xa_store(&adapter->watches, qp->id, watch, RT_GFP_HOOK);
	if (xa_is_err(old) || (old && adopted))
		free_watch(&watch->rcu);
	else if (old)
		discard(adapter, old);
	else if (adopted)
		adopt(adapter, watch, qp);
}

void rt_causes_forget(struct rt_mlx5 *adapter, u32 qpn, const void *handle)
{
	struct rt_watch *watch = watch_of(adapter, qpn, handle);

	if (watch && xa_cmpxchg(&adapter->watches, qpn, watch, NULL, 0) == watch)
		discard(adapter, watch);
}

/* For an adapter that no hook can reach any more. */
void rt_causes_free(struct rt_mlx5 *adapter)
{
	struct rt_watch *watch;
	unsigned long qpn;

	xa_for_each(&adapter->watches, qpn, watch)
		free_watch(&watch->rcu);
	xa_destroy(&adapter->watches);
}

static bool is_whole(struct rt_mlx5 *adapter, const struct tie *tie, bool read)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	struct rt_ring *ring = ring_of(adapter, tie);
	bool whole;

	if (!ring)
		return false;
	rt_rings_lock(adapter, ring);
	whole = (!read || rt_ring_look(ring, &reader)) && ring->gaps == tie->gaps;
	spin_unlock(&ring->lock);
	return whole;
}

/* With @read, first reads what is new in the QP's rings, and reports any errors there. */
enum rt_verdict rt_causes_check(struct rt_mlx5 *adapter, const struct rt_record *qp, bool read)
{
	struct rt_watch *watch = watch_of(adapter, qp->id, qp->handle);
	enum rt_verdict verdict;
	bool whole = true;
	struct tie *tie;

	if (!watch)
		return RT_CANNOT_TELL;
	/* A QP that runs outside a life was started by a call that no hook saw. */
	if (!READ_ONCE(watch->life))
		return rt_qp_is_running(qp) ? RT_CANNOT_TELL : RT_NO_ERROR;
	for_each_tie(tie, watch)
		whole &= is_whole(adapter, tie, read);

	spin_lock(&watch->lock);
	if (watch->trusted)
		verdict = RT_NO_ERROR;
	else if (!watch->fails_whole && (watch->reported || watch->flushed_at))
		verdict = RT_CANNOT_TELL;
	else if (watch->reported)
		verdict = RT_NO_ERROR;
	else if (watch->flushed_at)
		verdict = RT_ONLY_FLUSHES;
	else
		verdict = whole && !watch->blind ? RT_NO_ERROR : RT_CANNOT_TELL;
	spin_unlock(&watch->lock);
	return verdict;
}

/* Names the QP's present life, so that a late answer isn't taken for another's. 0 for none. */
u32 rt_causes_life(struct rt_mlx5 *adapter, u32 qpn)
{
	struct rt_watch *watch = xa_load(&adapter->watches, qpn);

	return watch ? READ_ONCE(watch->life) : 0;
}

void rt_causes_report(struct rt_mlx5 *adapter, u32 qpn, u32 life, const struct rt_error *error)
{
	struct rt_watch *watch = xa_load(&adapter->watches, qpn);

	if (!watch)
		return;
	spin_lock(&watch->lock);
	if (life && watch->life == life && !watch->reported)
		report(adapter, watch, error);
	spin_unlock(&watch->lock);
}

/* For a QP that is about to be destroyed, and that the firmware has said is well. */
void rt_causes_trust(struct rt_mlx5 *adapter, u32 qpn)
{
	struct rt_watch *watch = xa_load(&adapter->watches, qpn);

	if (!watch)
		return;
	spin_lock(&watch->lock);
	watch->trusted = true;
	spin_unlock(&watch->lock);
}

/*
 * Says all that can be said of a QP, before a verb wipes the evidence. If @is_last, that verb
 * destroys it, and so leaves its state standing in the log.
 */
void rt_causes_conclude(struct rt_mlx5 *adapter, struct rt_record *qp, bool is_last)
{
	static const struct rt_error unknown = { .fatal = true, .found = true };
	enum rt_verdict verdict = rt_causes_check(adapter, qp, true);

	if (verdict == RT_ONLY_FLUSHES)
		rt_causes_report(adapter, qp->id, rt_causes_life(adapter, qp->id), &unknown);
	else if (verdict == RT_CANNOT_TELL && is_last)
		rt_doubt_qp_state(adapter->device, qp);
}

/* Finds the next QP, from *@qpn on, that has shown only flushes for a while. Each comes once. */
bool rt_causes_next_flushed(struct rt_mlx5 *adapter, unsigned long *qpn)
{
	struct rt_watch *watch;
	bool waiting, due;

	for (; (watch = xa_find(&adapter->watches, qpn, U32_MAX, FLUSHED)); ++*qpn) {
		spin_lock(&watch->lock);
		waiting = watch->life && watch->flushed_at && !watch->reported;
		due = waiting && time_after(jiffies, watch->flushed_at + FLUSH_PATIENCE);
		if (due || !waiting)
			xa_clear_mark(&adapter->watches, *qpn, FLUSHED);
		spin_unlock(&watch->lock);
		if (due)
			return true;
		cond_resched();
	}
	return false;
}
