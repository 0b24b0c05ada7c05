// SPDX-License-Identifier: GPL-2.0
/* Ties the errors in rings to the QPs that they are about. */

#include "causes.h"
#include "core/table.h"
#include "firmware.h"
#include "objects/error.h"
#include "rings.h"
#include "watch.h"

/* Time for the real cause to arrive by the QP's other ring, or by an asynchronous event. */
#define FLUSH_PATIENCE (HZ / 2)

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

/* A flush, and any syndrome that the driver doesn't know either, is RESTRACK_CAUSE_UNKNOWN. */
enum restrack_cause rt_mlx5_cause(u8 syndrome)
{
	return syndrome < ARRAY_SIZE(causes) ? causes[syndrome] : RESTRACK_CAUSE_UNKNOWN;
}

struct rt_error rt_mlx5_error(const struct rt_watch *watch, const struct rt_ring_error *entry)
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
	const struct rt_tie *tie;

	lockdep_assert_held(&watch->lock);

	if (!watch->life || watch->blind || watch->reported)
		return false;
	rt_for_each_tie(tie, watch)
		if (tie->serial == ring->serial)
			return !entry->maybe_old || !tie->has_old_errors ||
			       tie->cleanings != ring->cleanings;
	return false;
}

/* Without memory, the QP is explained only when it is listed, stopped or destroyed. */
static void note_flush(struct rt_mlx5 *adapter, const struct rt_watch *watch)
{
	xa_store(&adapter->flushed, watch->qpn, xa_mk_value(0), RT_GFP_HOOK);
}

static void take_error(struct rt_mlx5 *adapter, struct rt_watch *watch,
		       const struct rt_ring_error *entry)
{
	struct rt_error error = rt_mlx5_error(watch, entry);

	if (error.cause != RESTRACK_CAUSE_UNKNOWN) {
		report(adapter, watch, &error);
	} else if (entry->syndrome == MLX5_CQE_SYNDROME_WR_FLUSH_ERR && !watch->flushed_at) {
		watch->flushed_at = jiffies | 1;
		if (watch->fails_whole)
			note_flush(adapter, watch);
	}
}

static void on_error(struct rt_ring *ring, const struct rt_ring_error *entry, void *context)
{
	struct rt_mlx5 *adapter = context;
	struct rt_watch *watch = rt_id_map_load(&adapter->watches, entry->qpn);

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

static bool is_whole(struct rt_mlx5 *adapter, const struct rt_tie *tie, bool read)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	struct rt_ring *ring = rt_ring_of(adapter, tie);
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
	struct rt_watch *watch = rt_watch_of(adapter, qp->id, qp->handle);
	enum rt_verdict verdict;
	bool whole = true;
	struct rt_tie *tie;

	if (!watch)
		return RT_CANNOT_TELL;
	/* A QP that runs outside a life was started by a call that no hook saw. */
	if (!READ_ONCE(watch->life))
		return rt_qp_is_running(qp) ? RT_CANNOT_TELL : RT_NO_ERROR;
	rt_for_each_tie(tie, watch)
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
	struct rt_watch *watch = rt_id_map_load(&adapter->watches, qpn);

	return watch ? READ_ONCE(watch->life) : 0;
}

void rt_causes_report(struct rt_mlx5 *adapter, u32 qpn, u32 life, const struct rt_error *error)
{
	struct rt_watch *watch = rt_id_map_load(&adapter->watches, qpn);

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
	struct rt_watch *watch = rt_id_map_load(&adapter->watches, qpn);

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

static bool has_waited_in_vain(struct rt_mlx5 *adapter, struct rt_watch *watch)
{
	bool waiting, due;

	spin_lock(&watch->lock);
	waiting = watch->life && watch->flushed_at && !watch->reported;
	due = waiting && time_after(jiffies, watch->flushed_at + FLUSH_PATIENCE);
	if (waiting && !due)
		note_flush(adapter, watch);
	spin_unlock(&watch->lock);
	return due;
}

/* Finds the next QP, from *@qpn on, that has shown only flushes for a while. Each comes once. */
bool rt_causes_next_flushed(struct rt_mlx5 *adapter, unsigned long *qpn)
{
	struct rt_watch *watch;

	for (; xa_find(&adapter->flushed, qpn, U32_MAX, XA_PRESENT); ++*qpn) {
		xa_erase(&adapter->flushed, *qpn);
		watch = rt_id_map_load(&adapter->watches, *qpn);
		if (watch && has_waited_in_vain(adapter, watch))
			return true;
		cond_resched();
	}
	return false;
}
