// SPDX-License-Identifier: GPL-2.0
/* Marks in the log where calls went unwatched, so that no reader takes silence for success. */

#include "core/health.h"
#include "core/memory.h"
#include "core/post.h"
#include "gap.h"

static void report(unsigned long misses, const struct rt_creator *owner)
{
	struct rt_report report = {
		.type = RESTRACK_EVENT_TYPE_MISSED,
		.object = RESTRACK_OBJECT_TYPE_PROCESS,
	};
	int srcu = srcu_read_lock(&rt_srcu);

	rt_count_misses(misses);
	if (owner)
		rt_event_post_for(owner, &report);
	else
		rt_event_post(&report);
	srcu_read_unlock(&rt_srcu, srcu);
}

/* For calls that may have been anyone's. */
void rt_report_gap(unsigned long misses)
{
	report(misses, NULL);
}

/* For a call of the current task. */
void rt_report_own_gap(void)
{
	report(1, current->flags & PF_KTHREAD ? NULL : &(struct rt_creator){ .thread = current });
}
