/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_LOSS_H
#define RT_CORE_LOG_LOSS_H

#include "event.h"
#include "filter.h"

/**
 * struct rt_loss - bounds on some events that the log has dropped
 * @followed_seq: the highest seq, or 0 if none was dropped. Only this counts repeats too.
 * @seqs: their seqs; the highest is 0 if only repeats were dropped
 * @time: the latest of their times
 * @objects: a bit for each enum restrack_object_type among them
 * @types: a bit for each enum restrack_event_type
 * @min_pid: the lowest id of their processes and threads
 * @max_pid: the highest, or 0 if they had none
 *
 * Starts zeroed.
 */
struct rt_loss {
	u64 followed_seq;
	struct rt_range seqs;
	u64 time;
	u64 objects;
	u32 types;
	pid_t min_pid;
	pid_t max_pid;
};

void rt_loss_add(struct rt_loss *loss, const struct rt_event *events, unsigned int count);
void rt_loss_merge(struct rt_loss *loss, const struct rt_loss *more);
bool rt_loss_may_match(const struct rt_loss *loss, const struct rt_filter *filter, bool by_pid);

#endif
