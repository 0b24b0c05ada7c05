// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the errors in a CQ's ring. Polling erases nothing, so they stay for one lap.
 *
 * A cursor follows the adapter, so each entry is read once and an idle ring costs one read.
 * If the adapter has lapped the cursor, the whole ring is swept. The program may have written
 * anything here: that can spoil the answers about its own QPs, and nothing else.
 */

#include <linux/hash.h>

#include "core/memory.h"
#include "firmware.h"
#include "ring.h"

#define FORMAT_MASK 0x0c
#define FORMAT_COMPRESSED 0x0c
#define FAILED_BITS SZ_16K

static u64 hash_entry(const struct rt_cqe *entry)
{
	const u64 *words = (const void *)entry;
	u64 hash = 0;
	size_t i;

	for (i = 0; i < sizeof(*entry) / sizeof(*words); i++)
		hash = rol64(hash ^ READ_ONCE(words[i]), 29) * GOLDEN_RATIO_64;
	return hash;
}

static u64 hash_at(struct rt_ring *ring, u32 index)
{
	return hash_entry(rt_entry(&ring->entries, index));
}

static u8 type_at(struct rt_ring *ring, u32 index)
{
	return READ_ONCE(rt_entry(&ring->entries, index)->type_and_owner);
}

static void set_cursor(struct rt_ring *ring, u32 index)
{
	ring->has_cursor = true;
	ring->cursor = index;
	ring->behind_cursor = hash_at(ring, index - 1);
	ring->at_cursor = hash_at(ring, index);
}

/* The memory must stay pinned until rt_ring_detach(). @is_new: the adapter hasn't used it yet. */
bool rt_ring_attach(struct rt_ring *ring, struct ib_umem *umem, u64 offset, u32 count, u32 stride,
		    bool is_new)
{
	lockdep_assert_held(&ring->lock);

	if (!rt_entries_init(&ring->entries, umem, offset, count, stride))
		return false;
	ring->has_cursor = false;
	ring->sweep_left = 0;
	ring->swept_by = 0;
	/* A new ring that the program hasn't cleared can hold anything. */
	if (is_new && !rt_cqe_is_of_lap(&ring->entries, type_at(ring, 0), 0))
		set_cursor(ring, 0);
	else
		ring->has_old_qps = true;
	return true;
}

void rt_ring_detach(struct rt_ring *ring)
{
	lockdep_assert_held(&ring->lock);

	ring->entries.count = 0;
	ring->gaps++;
}

void rt_ring_forget_errors(struct rt_ring *ring)
{
	rt_free(ring->failed, BITS_TO_BYTES(FAILED_BITS));
	ring->failed = NULL;
	ring->all_failed = false;
	ring->cleanings++;
}

static void remember_error(struct rt_ring *ring, u32 qpn)
{
	if (!ring->failed && !ring->all_failed)
		ring->failed = rt_zalloc(BITS_TO_BYTES(FAILED_BITS), RT_GFP_HOOK);
	if (ring->failed)
		__set_bit(qpn % FAILED_BITS, ring->failed);
	else
		ring->all_failed = true;
}

/* Good for what has been read so far. */
bool rt_ring_may_hold_error(const struct rt_ring *ring, u32 qpn)
{
	lockdep_assert_held(&ring->lock);

	return ring->all_failed || (ring->failed && test_bit(qpn % FAILED_BITS, ring->failed));
}

static bool is_error(u8 type)
{
	return (type >> 4 == MLX5_CQE_REQ_ERR || type >> 4 == MLX5_CQE_RESP_ERR) &&
	       (type & FORMAT_MASK) != FORMAT_COMPRESSED;
}

static u32 qpn_of(const struct rt_cqe *entry)
{
	return be32_to_cpu(READ_ONCE(entry->opcode_and_qpn)) & GENMASK(23, 0);
}

/* Returns false if the adapter overwrote the entry meanwhile, which mixes two QPs' fields. */
static bool read_error(const struct rt_cqe *entry, u8 type, struct rt_ring_error *error)
{
	dma_rmb();
	error->qpn = qpn_of(entry);
	error->syndrome = READ_ONCE(entry->syndrome);
	error->vendor_err = READ_ONCE(entry->vendor_err);
	dma_rmb();
	return READ_ONCE(entry->type_and_owner) == type;
}

static noinline void pass_on(struct rt_ring *ring, struct rt_ring_reader *reader, u32 index,
			     u8 type, bool maybe_old)
{
	struct rt_ring_error error = { .maybe_old = maybe_old };

	ring->sweep_met_error = true;
	if (!read_error(rt_entry(&ring->entries, index), type, &error))
		return;
	remember_error(ring, error.qpn);
	reader->on_error(ring, &error, reader->context);
}

/* Steady traffic can repeat an entry exactly, so the owner bits on both sides count too. */
static bool has_moved(struct rt_ring *ring)
{
	u32 a_lap_on = ring->cursor - 1 + ring->entries.count;

	return rt_cqe_is_of_lap(&ring->entries, type_at(ring, a_lap_on), a_lap_on) ||
	       rt_cqe_is_of_lap(&ring->entries, type_at(ring, ring->cursor), ring->cursor) ||
	       hash_at(ring, ring->cursor) != ring->at_cursor;
}

/*
 * For a ring that has moved. The library also shifts entries that it hasn't polled when a QP
 * leaves. Once the ring has been filled, that looks the same and costs a needless sweep.
 */
static bool was_lapped(struct rt_ring *ring)
{
	if (!rt_cqe_is_written(type_at(ring, ring->entries.count - 1)))
		return false;
	return hash_at(ring, ring->cursor - 1) != ring->behind_cursor ||
	       !rt_cqe_is_of_lap(&ring->entries, type_at(ring, ring->cursor), ring->cursor);
}

/* The cursor goes to the end first, so that it takes all that is written during the sweep. */
static void begin_sweep(struct rt_ring *ring)
{
	bool lost_cursor = ring->has_cursor;
	u32 end = 0;

	ring->has_cursor = rt_entries_find_end(&ring->entries, &end);
	if (ring->has_cursor)
		set_cursor(ring, end);
	/* On the first lap nothing has been overwritten, and nothing lies beyond the end. */
	if (lost_cursor || (ring->has_cursor && rt_cqe_is_written(type_at(ring, end))))
		ring->gaps++;
	ring->sweep_next = end;
	ring->sweep_left = ring->entries.count;
	ring->sweep_met_entry = false;
	ring->sweep_met_error = false;
	ring->swept_by = current->flags & PF_EXITING ? current->pid : 0;
}

/* Returns how much of @budget is left. */
static u32 sweep(struct rt_ring *ring, struct rt_ring_reader *reader, u32 budget)
{
	u32 count = min(budget, ring->sweep_left), index = ring->sweep_next, end = index + count;
	u8 type;

	for (; index != end; index++) {
		type = type_at(ring, index);
		if (is_error(type))
			pass_on(ring, reader, index, type, true);
		if (!ring->has_cursor && rt_cqe_is_written(type)) {
			ring->sweep_met_entry = true;
			ring->sweep_end = rt_cqe_index(&ring->entries, type, index) + 1;
		}
	}
	ring->sweep_next = end;
	ring->sweep_left -= count;
	if (ring->sweep_left)
		return 0;

	/* After a resize, the adapter begins in the middle of the new ring. */
	if (ring->sweep_met_entry)
		set_cursor(ring, ring->sweep_end);
	if (!ring->sweep_met_error)
		rt_ring_forget_errors(ring);
	return budget - count;
}

/* Reads the entries that are new. Returns how much of @budget is left. */
static u32 follow(struct rt_ring *ring, struct rt_ring_reader *reader, u32 budget)
{
	u32 index = ring->cursor;
	u8 type;

	for (; budget; budget--, index++) {
		type = type_at(ring, index);
		if (!rt_cqe_is_of_lap(&ring->entries, type, index))
			break;
		if (is_error(type))
			pass_on(ring, reader, index, type, false);
		/* The entries that it stands for get their owner bits only when polled. */
		if ((type & FORMAT_MASK) == FORMAT_COMPRESSED) {
			ring->has_cursor = false;
			ring->gaps++;
			return budget;
		}
	}
	set_cursor(ring, index);
	return budget;
}

/* A sweep without a cursor begins again as soon as it can have one. */
static bool needs_new_sweep(struct rt_ring *ring)
{
	if (ring->has_cursor)
		return has_moved(ring) && was_lapped(ring);
	return !ring->sweep_left || rt_cqe_is_written(type_at(ring, 0));
}

/* Reads up to RT_RING_STEP entries. Returns whether none is left unread. */
bool rt_ring_step(struct rt_ring *ring, struct rt_ring_reader *reader)
{
	u32 budget = RT_RING_STEP;

	lockdep_assert_held(&ring->lock);

	if (!ring->entries.count)
		return false;
	if (needs_new_sweep(ring))
		begin_sweep(ring);
	if (ring->sweep_left)
		budget = sweep(ring, reader, budget);
	if (budget && ring->has_cursor)
		budget = follow(ring, reader, budget);
	reader->entries_read += RT_RING_STEP - budget;
	/* Without a cursor, what was written behind a sweep of several steps is still unread. */
	return budget && (ring->has_cursor || ring->entries.count < RT_RING_STEP);
}

/* The newest entries, or if it isn't known which those are, the first. */
static u32 find_newest(struct rt_ring *ring, u32 *first)
{
	u32 count = min_t(u32, ring->entries.count, RT_RING_STEP), end = count;

	rt_entries_find_end(&ring->entries, &end);
	*first = end - count;
	return count;
}

/* A step, and if that isn't enough the newest entries too, as a failed job's error is there. */
bool rt_ring_look(struct rt_ring *ring, struct rt_ring_reader *reader)
{
	u32 index, count;
	u8 type;

	/* A process that exits would sweep an unused ring once for each of its QPs. */
	if (ring->entries.count && !ring->has_cursor && !ring->sweep_left &&
	    current->flags & PF_EXITING && ring->swept_by == current->pid)
		return true;
	if (rt_ring_step(ring, reader))
		return true;
	if (!ring->entries.count)
		return false;

	count = find_newest(ring, &index);
	reader->entries_read += count;
	for (; count; count--, index++) {
		type = type_at(ring, index);
		if (is_error(type))
			pass_on(ring, reader, index, type, true);
	}
	return false;
}

/* Tells a patrol, in a few reads, whether a look is worth its time. */
enum rt_ring_need rt_ring_glance(struct rt_ring *ring)
{
	u64 before = ring->glanced;

	lockdep_assert_held(&ring->lock);

	if (!ring->entries.count)
		return RT_RING_IDLE;
	if (!ring->has_cursor)
		return rt_cqe_is_written(type_at(ring, 0)) ? RT_RING_DUE : RT_RING_CAN_WAIT;
	if (!has_moved(ring))
		return ring->sweep_left ? RT_RING_DUE : RT_RING_IDLE;
	if (!was_lapped(ring))
		return RT_RING_DUE;
	ring->glanced = hash_at(ring, ring->cursor);
	return ring->glanced == before ? RT_RING_DUE : RT_RING_CAN_WAIT;
}

/* Finds an error of the QP, other than a flush, after which it has completed nothing. */
bool rt_ring_last_error(struct rt_ring *ring, u32 qpn, struct rt_ring_error *error)
{
	const struct rt_cqe *entry;
	struct rt_ring_error read;
	bool found = false;
	u32 index, count;
	u8 type;

	if (!ring->entries.count || !rt_ring_may_hold_error(ring, qpn))
		return false;
	for (count = find_newest(ring, &index); count; count--, index++) {
		entry = rt_entry(&ring->entries, index);
		type = READ_ONCE(entry->type_and_owner);
		if (!rt_cqe_is_written(type) || qpn_of(entry) != qpn)
			continue;
		if (!is_error(type)) {
			found = false;
		} else if (read_error(entry, type, &read) &&
			   read.syndrome != MLX5_CQE_SYNDROME_WR_FLUSH_ERR) {
			*error = read;
			found = true;
		}
	}
	return found;
}
