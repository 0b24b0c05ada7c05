/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_H
#define RT_CORE_LOG_H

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

int rt_log_start(void);
void rt_log_stop(void);

void rt_pen_reset(struct rt_pen *pen, struct rt_origin *origin);
bool rt_pen_open(struct rt_pen *pen, enum rt_sort sort);
bool rt_pen_fold(struct rt_pen *pen, enum rt_sort sort, const struct rt_event *event);
struct rt_event *rt_pen_begin(struct rt_pen *pen, enum rt_sort sort)
	__acquires(&pen->streams[sort]->lock);
u64 rt_pen_end(struct rt_pen *pen, enum rt_sort sort) __releases(&pen->streams[sort]->lock);
u64 rt_log_skip(enum restrack_event_type type, enum restrack_object_type object);

u64 rt_log_next_seq(void);
u64 rt_log_settled_seq(void);
void rt_log_count_lost(u64 count);
u64 rt_log_lost(void);

void rt_log_set_waker(void (*function)(void));
void rt_log_wake_after(u64 seq);

#endif
