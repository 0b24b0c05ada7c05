// SPDX-License-Identifier: GPL-2.0
/* Notices that hooks were missed, and runs the scans, patrols and clean-up that hooks can't. */

#include <linux/workqueue.h>

#include "core/health.h"
#include "core/table.h"
#include "counting.h"
#include "devices.h"
#include "probe/canary.h"
#include "reconcile.h"
#include "watchdog.h"

#define PERIOD HZ

/* The second scan catches a call that began before the hooks worked, and slept. */
#define SCANS 2

/* However often hooks are missed, scans take no more than a fifth of one CPU. */
#define REST_FACTOR 4

static void watch(struct work_struct *work);

static struct workqueue_struct *queue;
static DECLARE_DELAYED_WORK(watch_work, watch);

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
	if (!rt_reconcile(device, suspect))
		atomic_cmpxchg(&device->scans_due, 0, 1);
}

static void patrol(struct rt_device *device)
{
	int srcu = srcu_read_lock(&rt_srcu);

	if (rt_driver_of(device)->patrol)
		rt_driver_of(device)->patrol(device);
	srcu_read_unlock(&rt_srcu, srcu);
}

static void watch(struct work_struct *work)
{
	static u64 misses_seen;
	unsigned long index, start = jiffies;
	bool suspect = !rt_probes_check();
	u64 misses = rt_misses();
	struct rt_device *device;

	suspect |= misses != misses_seen;
	misses_seen = misses;
	rt_for_each_device(index, device) {
		scan_if_due(to_rt_ib_device(device), suspect);
		patrol(device);
		rt_tables_tidy(device);
	}
	rt_holdings_tidy();
	rt_devices_reap();
	rt_counting_tidy();

	queue_delayed_work(queue, &watch_work,
			   max_t(unsigned long, PERIOD, suspect * REST_FACTOR * (jiffies - start)));
}

void rt_watchdog_adopt(struct rt_ib_device *device)
{
	atomic_set(&device->scans_due, SCANS);
	mod_delayed_work(queue, &watch_work, 0);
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
	queue = alloc_ordered_workqueue(KBUILD_MODNAME, 0);
	if (!queue)
		return -ENOMEM;
	queue_delayed_work(queue, &watch_work, PERIOD);
	return 0;
}

void rt_watchdog_stop(void)
{
	cancel_delayed_work_sync(&watch_work);
	destroy_workqueue(queue);
	rt_devices_reap_all();
}
