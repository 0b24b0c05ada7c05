// SPDX-License-Identifier: GPL-2.0
/* Notices that hooks were missed, and runs the scans and the clean-up that hooks can't. */

#include <linux/workqueue.h>

#include "core/health.h"
#include "core/memory.h"
#include "counting.h"
#include "probe/callback_hook.h"
#include "probe/hook.h"
#include "reconcile.h"
#include "watchdog.h"

#define PERIOD HZ

/* The second scan catches a call that began before the hooks worked, and slept. */
#define SCANS 2

/* However often hooks are missed, scans take no more than a fifth of one CPU. */
#define REST_FACTOR 4

static void watch(struct work_struct *work);

static struct workqueue_struct *queue;
static bool stopping;
static DECLARE_DELAYED_WORK(watch_work, watch);

/* Guards the canary and what is known from it. */
static DEFINE_MUTEX(canary_mutex);
static bool canary_heard, probes_were_off;

/* Switching kprobes off counts no miss anywhere, so a probe of our own has to tell. */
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
static void on_kprobes_switch(struct ftrace_regs *regs, unsigned long caller)
{
	rt_count_misses(1);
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
bool rt_watchdog_check_probes(void)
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
		rt_count_misses(1);
	probes_were_off = !work;
	mutex_unlock(&canary_mutex);
	return work;
}

static void scan_if_due(struct rt_ib_device *device, bool suspect)
{
	if (suspect) {
		device->repairing = true;
		atomic_set(&device->scans_due, SCANS);
	}
	if (atomic_dec_if_positive(&device->scans_due) < 0) {
		device->repairing = false;
		return;
	}
	if (!rt_reconcile(device))
		atomic_cmpxchg(&device->scans_due, 0, 1);
}

static void watch(struct work_struct *work)
{
	static u64 misses_seen;
	unsigned long index, start = jiffies;
	bool suspect = !rt_watchdog_check_probes();
	u64 misses = rt_misses();
	struct rt_device *device;

	suspect |= misses != misses_seen;
	misses_seen = misses;
	rt_for_each_device(index, device) {
		scan_if_due(to_rt_ib_device(device), suspect);
		rt_tables_tidy(device);
	}
	rt_client_reap();
	rt_driver_hooks_arm();
	rt_counting_tidy();

	queue_delayed_work(queue, &watch_work,
			   max_t(unsigned long, PERIOD, suspect * REST_FACTOR * (jiffies - start)));
}

/* Works in any context. */
void rt_watchdog_wake(void)
{
	if (!READ_ONCE(stopping))
		mod_delayed_work(queue, &watch_work, 0);
}

void rt_watchdog_adopt(struct rt_ib_device *device)
{
	atomic_set(&device->scans_due, SCANS);
	rt_watchdog_wake();
}

void rt_watchdog_adopt_all(void)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	unsigned long index;

	rt_for_each_device(index, device)
		rt_watchdog_adopt(to_rt_ib_device(device));
	srcu_read_unlock(&rt_srcu, srcu);
}

/* Waits for the first scan of each device that has been added. */
void rt_watchdog_flush(void)
{
	flush_delayed_work(&watch_work);
}

int rt_watchdog_start(void)
{
	int error;

	queue = alloc_ordered_workqueue(KBUILD_MODNAME, 0);
	if (!queue)
		return -ENOMEM;
	error = register_kprobe(&canary_probe);
	if (error)
		goto destroy_queue;
	error = rt_hooks_add(&switch_group);
	if (error)
		goto unregister_canary;

	queue_delayed_work(queue, &watch_work, PERIOD);
	return 0;

unregister_canary:
	unregister_kprobe(&canary_probe);
destroy_queue:
	destroy_workqueue(queue);
	return error;
}

void rt_watchdog_stop(void)
{
	/* Hooks are still armed, and wake it from within SRCU. */
	WRITE_ONCE(stopping, true);
	synchronize_srcu(&rt_srcu);
	cancel_delayed_work_sync(&watch_work);
	rt_hooks_remove(&switch_group);
	unregister_kprobe(&canary_probe);
	destroy_workqueue(queue);
	rt_client_reap_all();
}
