/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_H
#define RT_CORE_LOG_H

#include <linux/percpu.h>

#include "log_pool.h"

/* An owner has a stream for each sort of event, so that a flood of one leaves the others. */
enum rt_sort {
	RT_SORT_ROUTINE,
	RT_SORT_ERRORS,
	RT_SORT_FAILURES,
	RT_SORT_ENDINGS,
	RT_SORT_EXITS,
	RT_SORTS,
};

enum { RT_POOL_ROUTINE, RT_POOL_ERRORS, RT_POOL_ENDINGS, RT_POOLS };

/**
 * struct rt_pen - what one owner needs to write the events of one device
 * @origin: of its latest event, or NULL
 * @streams: those of that origin that it has written to
 *
 * Starts zeroed. Its user serializes the calls, and has interrupts off for them.
 */
struct rt_pen {
	struct rt_origin *origin;
	struct rt_account *streams[RT_SORTS];
};

#define RT_LOAD_ID_SIZE 12

extern struct rt_pool rt_pools[RT_POOLS];
/* Random, and so not that of any other load, boot or host. */
extern u8 rt_load_id[RT_LOAD_ID_SIZE];

extern atomic64_t rt_last_seq;
/* Odd while this CPU has taken a seq whose event can't be found yet. */
DECLARE_PER_CPU(unsigned int, rt_writing);
extern bool rt_wake_wanted;

int rt_log_start(void);
void rt_log_stop(void);

void rt_pen_reset(struct rt_pen *pen, struct rt_origin *origin);
bool rt_pen_open(struct rt_pen *pen, enum rt_sort sort);
bool rt_pen_fold(struct rt_pen *pen, enum rt_sort sort, const struct rt_event *event);
u64 rt_log_skip(enum restrack_event_type type, enum restrack_object_type object);

u64 rt_log_next_seq(void);
u64 rt_log_settled_seq(void);
void rt_log_count_lost(u64 count);
u64 rt_log_lost(void);

void rt_log_set_waker(void (*function)(void));
void rt_log_wake_after(u64 seq);
void rt_log_wake(void);

static __always_inline struct rt_pool *rt_pool_of(enum rt_sort sort)
{
	if (sort == RT_SORT_ROUTINE)
		return &rt_pools[RT_POOL_ROUTINE];
	return &rt_pools[sort < RT_SORT_ENDINGS ? RT_POOL_ERRORS : RT_POOL_ENDINGS];
}

/* Returns the slot to fill, all but its seq. */
static __always_inline struct rt_event *rt_stream_begin(struct rt_account *stream,
							enum rt_sort sort)
	__acquires(&stream->lock)
{
	struct rt_pool *pool = rt_pool_of(sort);

	spin_lock(&stream->lock);
	if (unlikely(!stream->last || stream->last->used == pool->chunk_size))
		rt_pool_extend(pool, stream);
	return &stream->last->events[stream->last->used];
}

/* Numbers the event and shows it to readers. Returns its seq. */
static __always_inline u64 rt_stream_end(struct rt_account *stream, struct rt_event *event)
	__releases(&stream->lock)
{
	struct rt_chunk *chunk = stream->last;
	u64 seq;

	__this_cpu_inc(rt_writing);
	/* Its barriers pair with those of rt_log_settled_seq() and rt_log_wake_after(). */
	seq = atomic64_inc_return(&rt_last_seq);
	WRITE_ONCE(event->seq, seq);
	WRITE_ONCE(chunk->last_seq, seq);
	/* For readers that look without the lock: the seq comes before the count. */
	smp_store_release(&chunk->used, chunk->used + 1);
	/* And both come before this CPU is seen to be done. */
	smp_wmb();
	__this_cpu_inc(rt_writing);
	spin_unlock(&stream->lock);

	if (unlikely(READ_ONCE(rt_wake_wanted)))
		rt_log_wake();
	return seq;
}

#endif
