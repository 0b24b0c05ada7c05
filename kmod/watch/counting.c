// SPDX-License-Identifier: GPL-2.0
/* Keeps the data path hooked only while there is something to count. */

#include "core/memory.h"
#include "counting.h"
#include "drivers/rxe/packets.h"

/* Serializes changes to counters, and guards "armed". */
static DEFINE_MUTEX(counting_mutex);
static bool armed;

enum restrack_counting rt_counting_of(const struct ib_device *ibdev)
{
	if (READ_ONCE(ibdev->ops.counter_bind_qp))
		return RESTRACK_COUNTING_HARDWARE;
	return ibdev->ops.driver_id == RDMA_DRIVER_RXE ? RESTRACK_COUNTING_SOFTWARE :
							 RESTRACK_COUNTING_NONE;
}

static bool anything_to_count(void)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	unsigned long index;
	bool any = false;

	rt_for_each_device(index, device)
		any |= rt_counters_in_use(&device->counters);
	srcu_read_unlock(&rt_srcu, srcu);
	return any;
}

void rt_counting_lock(void)
{
	mutex_lock(&counting_mutex);
}

void rt_counting_unlock(void)
{
	if (armed && !anything_to_count())
		rt_counting_stop();
	mutex_unlock(&counting_mutex);
}

/* Makes sure that a counter on the device would really count. */
int rt_counting_prepare(struct rt_device *device, struct rt_refusal *refusal)
{
	struct rt_hook_group *group = &rt_rxe_packet_hooks;
	size_t i;

	switch (rt_counting_of(to_rt_ib_device(device)->ibdev)) {
	case RESTRACK_COUNTING_NONE:
		return rt_refuse(refusal, -EOPNOTSUPP, "this device can't count traffic by QP");
	case RESTRACK_COUNTING_HARDWARE:
		return rt_refuse(refusal, -EOPNOTSUPP,
				 "this device counts in hardware, through the kernel's own commands");
	default:
		break;
	}

	if (!armed)
		armed = !rt_hooks_add(group);
	for (i = 0; i < group->count; i++)
		if (READ_ONCE(group->hooks[i].state) != RESTRACK_HOOK_STATE_ARMED)
			return rt_refuse(refusal, -EOPNOTSUPP,
					 "this kernel's Soft-RoCE data path can't be hooked");
	return 0;
}

/* A counter also goes when its last QP does, in a hook, which can't disarm anything. */
void rt_counting_tidy(void)
{
	if (mutex_trylock(&counting_mutex))
		rt_counting_unlock();
}

/* Needs the mutex, unless nothing else can take it any more. */
void rt_counting_stop(void)
{
	if (armed)
		rt_hooks_remove(&rt_rxe_packet_hooks);
	armed = false;
}
