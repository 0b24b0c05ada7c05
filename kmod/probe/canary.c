// SPDX-License-Identifier: GPL-2.0
/* Notices that the administrator has switched kprobes off, and so our return probes. */

#include "canary.h"
#include "gap.h"
#include "hook.h"

/* Guards the canary and what is known from it. */
static DEFINE_MUTEX(canary_mutex);
static bool canary_heard, probes_were_off;

/* Switching kprobes off counts no miss anywhere, so we call a function that we probe ourselves. */
static noinline void canary(void)
{
	barrier();
}

static int hear_canary(struct kprobe *probe, struct pt_regs *regs)
{
	WRITE_ONCE(canary_heard, true);
	return 0;
}

static struct kprobe canary_probe = { .addr = (void *)canary, .pre_handler = hear_canary };

/* The canary alone would miss kprobes going off and on again between two of its calls. */
static void on_kprobes_switch(const struct rt_hit *hit)
{
	rt_report_gap(1);
}

static struct rt_hook switch_hook[] = {
	{
		.function = "write_enabled_file_bool",
		.feature = "noticing that kprobes were briefly switched off",
		.need = IS_ENABLED(CONFIG_DEBUG_FS) ? RT_HOOK_WANTED : RT_HOOK_WANTED_IF_PRESENT,
		.on_entry = on_kprobes_switch,
	},
};

static struct rt_hook_group switch_group = RT_HOOK_GROUP(NULL, switch_hook);

/* Brings the count of misses up to date, and returns whether return probes work. */
bool rt_probes_check(void)
{
	/* A call through a pointer can't be optimized away. */
	static void (*sing)(void) = canary;
	bool work;

	rt_hooks_count_misses();

	mutex_lock(&canary_mutex);
	WRITE_ONCE(canary_heard, false);
	READ_ONCE(sing)();
	work = READ_ONCE(canary_heard);
	if (work == probes_were_off)
		rt_report_gap(1);
	probes_were_off = !work;
	mutex_unlock(&canary_mutex);
	return work;
}

int rt_canary_start(void)
{
	int error = register_kprobe(&canary_probe);

	return error ?: rt_hooks_add(&switch_group);
}

void rt_canary_stop(void)
{
	rt_hooks_remove(&switch_group);
	unregister_kprobe(&canary_probe);
}
