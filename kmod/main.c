// SPDX-License-Identifier: GPL-2.0
/* The order in which the parts start. They stop in reverse. */

#include <linux/module.h>

#include "core/id_map.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/owner.h"
#include "drivers/drivers.h"
#include "kernel/stack.h"
#include "netlink/family.h"
#include "objects/kinds.h"
#include "objects/peer_memory.h"
#include "probe/callback_hook.h"
#include "probe/canary.h"
#include "probe/hook.h"
#include "watch/client.h"
#include "watch/cm_calls.h"
#include "watch/cm_events.h"
#include "watch/cm_module.h"
#include "watch/exits.h"
#include "watch/last_counter.h"
#include "watch/lifecycle.h"
#include "watch/ports.h"
#include "watch/uobjects.h"
#include "watch/uverbs.h"
#include "watch/watchdog.h"

struct part {
	int (*start)(void);
	void (*stop)(void);
};

static const struct part parts[] = {
	{ rt_stack_confirm, NULL },
	{ rt_memory_start, rt_memory_stop },
	{ rt_id_maps_start, rt_id_maps_stop },
	{ rt_records_start, rt_records_stop },
	{ NULL, rt_owners_stop },
	{ NULL, rt_memory_drain },
	{ NULL, rt_readings_stop },
	{ NULL, rt_last_counter_stop },
	{ rt_log_start, rt_log_stop },
	{ NULL, rt_holdings_stop },
	{ rt_kinds_start, NULL },
	{ rt_hooks_start, rt_hooks_stop },
	{ NULL, rt_callback_hooks_stop },
	/* Hooks come before devices, so that no object slips between adoption and them. */
	{ rt_exits_start, rt_exits_stop },
	{ rt_lifecycle_start, rt_lifecycle_stop },
	{ rt_uverbs_start, rt_uverbs_stop },
	{ rt_peer_memory_start, rt_peer_memory_stop },
	{ rt_uobjects_start, rt_uobjects_stop },
	{ rt_cm_events_start, rt_cm_events_stop },
	{ rt_cm_calls_start, rt_cm_calls_stop },
	{ rt_drivers_start, rt_drivers_stop },
	{ rt_canary_start, rt_canary_stop },
	{ rt_watchdog_start, rt_watchdog_stop },
	{ rt_cm_module_start, rt_cm_module_stop },
	{ rt_ports_start, rt_ports_stop },
	{ rt_client_start, rt_client_stop },
	{ rt_family_start, rt_family_stop },
	{ rt_notify_start, rt_notify_stop },
};

static void stop_parts(size_t started)
{
	while (started--)
		if (parts[started].stop)
			parts[started].stop();
}

static int __init restrack_init(void)
{
	size_t i;
	int error;

	for (i = 0; i < ARRAY_SIZE(parts); i++) {
		error = parts[i].start ? parts[i].start() : 0;
		if (error) {
			stop_parts(i);
			return error;
		}
	}
	return 0;
}

static void __exit restrack_exit(void)
{
	stop_parts(ARRAY_SIZE(parts));
}

module_init(restrack_init);
module_exit(restrack_exit);

MODULE_DESCRIPTION("Tracks who holds each RDMA object, what it is doing and why it failed");
MODULE_LICENSE("GPL");
MODULE_VERSION(RT_VERSION);
