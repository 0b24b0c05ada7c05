/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_RING_H
#define RT_DRIVERS_MLX5_RING_H

#include <linux/sizes.h>

#include "entries.h"

/* The most entries that one call reads in turn. It lets a ring of 64K be swept in one go. */
#define RT_RING_STEP (SZ_64K + SZ_4K)

/* An error in a ring. @maybe_old: it was found by a sweep, and may have been met before. */
struct rt_ring_error {
	u32 qpn;
	u8 syndrome;
	u8 vendor_err;
	bool maybe_old;
};

struct rt_ring;

/* Who is told of each error, and how many entries have been read for them. */
struct rt_ring_reader {
	void (*on_error)(struct rt_ring *ring, const struct rt_ring_error *error, void *context);
	void *context;
	u64 entries_read;
};

/**
 * struct rt_ring - follows what the adapter writes to one CQ, without taking part
 * @lock: guards the rest, and keeps the memory from being released; a watch's nests inside it
 * @serial: tells it from an earlier ring with its number; never changes
 * @context: the address of its ib_ucontext, to compare; never changes
 * @cq: the CQ, if it was made through verbs, until that is being destroyed
 * @sibling: among the rings in one piece of DEVX memory; under the adapter's lock
 * @rcu: for freeing after readers
 * @entries: where they are
 * @has_cursor: it is known where the adapter writes next
 * @cursor: the index of the next entry to read
 * @at_cursor: a hash of that entry, when it was last seen
 * @behind_cursor: likewise of the entry before it, which the adapter changes only by a full lap
 * @glanced: a hash of the entry at the cursor, when the last patrol passed
 * @sweep_next: the index that the sweep reads next
 * @sweep_left: how many entries it has yet to read, or 0 if there is no sweep
 * @sweep_end: the index after the last written entry that it met, if @sweep_met_entry
 * @sweep_met_entry: see @sweep_end
 * @sweep_met_error: it has met an error
 * @swept_by: the thread that last swept it, if it did so as it exited
 * @gaps: rises whenever entries may have been overwritten unread, or new ones taken for old
 * @failed: a bit for each QP number, modulo its size, that may have an error in the ring
 * @all_failed: there was no memory for that, so any QP may
 * @cleanings: rises whenever the ring is seen to hold no error any more
 * @has_old_qps: some QP number has had an earlier life on this ring
 */
struct rt_ring {
	spinlock_t lock;	/* see above */
	u32 serial;
	const void *context;
	struct ib_cq *cq;
	struct list_head sibling;
	struct rcu_head rcu;
	struct rt_entries entries;
	bool has_cursor;
	u32 cursor;
	u64 at_cursor;
	u64 behind_cursor;
	u64 glanced;
	u32 sweep_next;
	u32 sweep_left;
	u32 sweep_end;
	bool sweep_met_entry;
	bool sweep_met_error;
	pid_t swept_by;
	u32 gaps;
	unsigned long *failed;
	bool all_failed;
	u32 cleanings;
	bool has_old_qps;
};

enum rt_ring_need {
	RT_RING_IDLE,
	RT_RING_DUE,
	/* A sweep would probably find nothing: it is being lapped, or has never been written. */
	RT_RING_CAN_WAIT,
};

bool rt_ring_attach(struct rt_ring *ring, struct ib_umem *umem, u64 offset, u32 count, u32 stride,
		    bool is_new);
void rt_ring_detach(struct rt_ring *ring);
void rt_ring_forget_errors(struct rt_ring *ring);

enum rt_ring_need rt_ring_glance(struct rt_ring *ring);
bool rt_ring_step(struct rt_ring *ring, struct rt_ring_reader *reader);
bool rt_ring_look(struct rt_ring *ring, struct rt_ring_reader *reader);
bool rt_ring_last_error(struct rt_ring *ring, u32 qpn, struct rt_ring_error *error);
bool rt_ring_may_hold_error(const struct rt_ring *ring, u32 qpn);

#endif
