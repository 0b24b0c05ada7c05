// SPDX-License-Identifier: GPL-2.0
/* Logs how a process ended, just before the kernel closes its files and destroys its objects. */

#include <linux/oom.h>
#include <linux/sched/signal.h>

#include "core/memory.h"
#include "core/post.h"
#include "exits.h"
#include "probe/hook.h"

/* The parts of a status as wait() gives it. */
#define SIGNAL_MASK 0x7f
#define CODE_SHIFT 8

static void describe_end(struct rt_row *row)
{
	const struct signal_struct *signal = current->signal;
	int status = signal->flags & SIGNAL_GROUP_EXIT ? signal->group_exit_code :
							 current->group_leader->exit_code;

	if (status & SIGNAL_MASK)
		rt_row_set(row, RESTRACK_A_SIGNAL, status & SIGNAL_MASK);
	else
		rt_row_set(row, RESTRACK_A_EXIT_CODE, status >> CODE_SHIFT & U8_MAX);
	/* The OOM killer also marks a process that is exiting anyway. */
	rt_row_set_flag(row, RESTRACK_A_OOM,
			(status & SIGNAL_MASK) == SIGKILL && tsk_is_oom_victim(current));
}

static void post_exit(struct rt_owner *owner)
{
	struct rt_row fields;
	struct rt_report report = {
		.type = RESTRACK_EVENT_TYPE_EXIT,
		.object = RESTRACK_OBJECT_TYPE_PROCESS,
		.fields = &fields,
	};
	struct rt_holding *holding;
	struct rt_usage held = {};

	rt_for_each_holding(holding, owner) {
		if (rt_usage_is_empty(&holding->usage))
			continue;
		rt_usage_add(&held, &holding->usage);
		if (report.holding)
			report.on_many_devices = true;
		else if (rt_holding_hold(holding))
			report.holding = holding;
	}
	if (!report.holding)
		return;

	rt_row_init(&fields, RESTRACK_KIND_PROCESS);
	rt_usage_fill(&held, &fields);
	describe_end(&fields);
	report.device = report.holding->device;
	rt_event_post(&report);
	rt_holding_put(report.holding);
}

static noinline void end_owner(struct rt_owner *owner)
{
	struct rt_holding *holding;

	/* Several threads may see that they are the last. None lets go of the files meanwhile. */
	if (xchg(&owner->has_ended, 1))
		return;
	post_exit(owner);
	rt_for_each_holding(holding, owner)
		rt_holding_let_go(holding);
}

/* Runs for every thread of the machine, and for the child of a fork that failed. */
static void on_exit_files(const struct rt_hit *hit)
{
	struct rt_owner *owner;
	int srcu;

	if (rt_entry_argument(hit, 0) != current || atomic_read(&current->signal->live))
		return;
	srcu = srcu_read_lock(&rt_srcu);
	owner = rt_owner_of_current();
	if (owner)
		end_owner(owner);
	srcu_read_unlock(&rt_srcu, srcu);
}

static struct rt_hook hooks[] = {
	{
		.function = "exit_files",
		.feature = "how processes end",
		.on_entry = on_exit_files,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(NULL, hooks);

int rt_exits_start(void)
{
	int error = rt_hooks_add(&group);

	WRITE_ONCE(rt_exits_are_seen, rt_hook_is_armed(hooks));
	return error;
}

void rt_exits_stop(void)
{
	rt_hooks_remove(&group);
}
