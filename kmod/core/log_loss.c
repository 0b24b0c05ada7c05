// SPDX-License-Identifier: GPL-2.0
/* What the log remembers of the events that it has dropped, to tell a reader who might care. */

#include <linux/minmax.h>

#include "log_loss.h"

static void add_pid(struct rt_loss *loss, pid_t pid)
{
	if (!pid)
		return;
	if (pid < loss->min_pid || !loss->max_pid)
		loss->min_pid = pid;
	loss->max_pid = max(loss->max_pid, pid);
}

/* @events are the next of one stream, so their seqs rise and they have one process. */
void rt_loss_add(struct rt_loss *loss, const struct rt_event *events, unsigned int count)
{
	const struct rt_event *event, *first = NULL, *last = NULL;
	pid_t pid = events->origin->owner.nr;
	u64 time = loss->time, objects = 0;
	u32 types = 0;

	add_pid(loss, pid);
	loss->followed_seq = events[count - 1].seq;
	for (event = events; event < events + count; event++) {
		if (unlikely(event->flags & RT_EVENT_REPEAT))
			continue;
		first = first ?: event;
		last = event;
		time = max(time, event->last_time);
		objects |= BIT_ULL(event->object);
		types |= BIT(event->type);
		if (unlikely(event->tid != pid))
			add_pid(loss, event->tid);
	}
	if (!last)
		return;
	loss->seqs.min = loss->seqs.max ? loss->seqs.min : first->seq;
	loss->seqs.max = last->seq;
	loss->time = time;
	loss->objects |= objects;
	loss->types |= types;
}

void rt_loss_merge(struct rt_loss *loss, const struct rt_loss *more)
{
	loss->followed_seq = max(loss->followed_seq, more->followed_seq);
	if (!more->seqs.max)
		return;
	loss->seqs.min = loss->seqs.max ? min(loss->seqs.min, more->seqs.min) : more->seqs.min;
	loss->seqs.max = max(loss->seqs.max, more->seqs.max);
	loss->time = max(loss->time, more->time);
	loss->objects |= more->objects;
	loss->types |= more->types;
	add_pid(loss, more->min_pid);
	add_pid(loss, more->max_pid);
}

static bool allows_one_of(const struct rt_condition *condition, u64 numbers)
{
	for (; numbers; numbers &= numbers - 1)
		if (rt_condition_allows(condition, __ffs64(numbers), __ffs64(numbers)))
			return true;
	return false;
}

static bool may_hold(const struct rt_loss *loss, const struct rt_condition *condition, bool by_pid)
{
	switch (condition->field) {
	case RESTRACK_A_SEQ:
		return rt_condition_allows(condition, loss->seqs.min, loss->seqs.max);
	case RESTRACK_A_TIME:
		return rt_condition_allows(condition, 0, loss->time);
	case RESTRACK_A_EVENT:
		return allows_one_of(condition, loss->types);
	case RESTRACK_A_OBJECT:
		return allows_one_of(condition, loss->objects);
	case RESTRACK_A_PID:
		return !by_pid || condition->negated ||
		       rt_condition_allows(condition, loss->min_pid, loss->max_pid);
	case RESTRACK_A_VERB:
		return condition->negated || loss->types & BIT(RESTRACK_EVENT_TYPE_FAILED);
	default:
		return true;
	}
}

/* Errs on the side of yes. @by_pid says that the filter's pids are of the initial namespace. */
bool rt_loss_may_match(const struct rt_loss *loss, const struct rt_filter *filter, bool by_pid)
{
	size_t i;

	if (!loss->seqs.max)
		return false;
	for (i = 0; i < filter->count; i++)
		if (!may_hold(loss, &filter->conditions[i], by_pid))
			return false;
	return true;
}
