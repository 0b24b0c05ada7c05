/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_WATCH_H
#define RT_DRIVERS_MLX5_WATCH_H

#include "ring.h"
#include "state.h"

/**
 * struct rt_tie - a QP's use of one ring
 * @cqn: the firmware's number for the CQ
 * @serial: the ring's, or 0 if there is none
 * @gaps: the ring's, when this life began
 * @cleanings: likewise
 * @has_old_errors: the ring then held errors with this QP's number, until its next cleaning
 */
struct rt_tie {
	u32 cqn;
	u32 serial;
	u32 gaps;
	u32 cleanings;
	bool has_old_errors;
};

/**
 * struct rt_watch - a program's QP whose rings are read
 * @lock: guards what follows @tie_count; an owner's lock nests inside it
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
	struct rt_tie ties[2];
	u32 life;
	bool blind;
	bool reported;
	bool trusted;
	unsigned long flushed_at;
};

#define rt_for_each_tie(tie, watch) \
	for (tie = (watch)->ties; tie < (watch)->ties + (watch)->tie_count; tie++)

static inline struct rt_ring *rt_ring_of(struct rt_mlx5 *adapter, const struct rt_tie *tie)
{
	struct rt_ring *ring = rt_id_map_load(&adapter->rings, tie->cqn);

	return ring && ring->serial == tie->serial ? ring : NULL;
}

static inline struct rt_watch *rt_watch_of(struct rt_mlx5 *adapter, u32 qpn, const void *handle)
{
	struct rt_watch *watch = rt_id_map_load(&adapter->watches, qpn);

	return watch && watch->handle == handle ? watch : NULL;
}

#endif
