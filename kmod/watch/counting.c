// SPDX-License-Identifier: GPL-2.0
/* Keeps a driver's data path hooked only while there is something to count. */

#include "core/binding.h"
#include "core/memory.h"
#include "counting.h"
#include "drivers/drivers.h"
#include "hardware_binding.h"

/* Serializes changes to counters. */
static DEFINE_MUTEX(counting_mutex);

enum restrack_counting rt_counting_of(struct rt_device *device)
{
	if (READ_ONCE(to_rt_ib_device(device)->ibdev->ops.counter_bind_qp))
		return RESTRACK_COUNTING_HARDWARE;
	return rt_driver_of(device)->packet_hooks ? RESTRACK_COUNTING_SOFTWARE :
						    RESTRACK_COUNTING_NONE;
}

static bool is_needed(const struct rt_hook_group *hooks)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	unsigned long index;
	bool any = false;

	rt_for_each_device(index, device)
		any |= rt_driver_of(device)->packet_hooks == hooks &&
		       rt_counters_in_use(&device->counters);
	srcu_read_unlock(&rt_srcu, srcu);
	return any;
}

void rt_counting_lock(void)
{
	mutex_lock(&counting_mutex);
}

void rt_counting_unlock(void)
{
	const struct rt_driver *const *driver;

	rt_for_each_driver(driver)
		if ((*driver)->packet_hooks && !is_needed((*driver)->packet_hooks))
			rt_hooks_remove((*driver)->packet_hooks);
	mutex_unlock(&counting_mutex);
}

static int refuse_uncounted(struct rt_refusal *refusal)
{
	return rt_refuse(refusal, -EOPNOTSUPP, "this device can't count traffic by QP");
}

/* Whether the rules allow a change, whoever counts. It changes nothing and arms no hook. */
int rt_counting_check(struct rt_binding_request *request, enum rt_binding_change change)
{
	switch (rt_counting_of(request->device)) {
	case RESTRACK_COUNTING_SOFTWARE:
		return rt_binding_check(request, change);
	case RESTRACK_COUNTING_HARDWARE:
		return rt_hardware_binding_check(request, change);
	default:
		return refuse_uncounted(&request->refusal);
	}
}

/* Makes sure that a counter on the device would really count. */
int rt_counting_prepare(struct rt_device *device, struct rt_refusal *refusal)
{
	struct rt_hook_group *group = rt_driver_of(device)->packet_hooks;
	size_t i;

	lockdep_assert_held(&counting_mutex);

	switch (rt_counting_of(device)) {
	case RESTRACK_COUNTING_NONE:
		return refuse_uncounted(refusal);
	case RESTRACK_COUNTING_HARDWARE:
		return rt_refuse(refusal, -EOPNOTSUPP,
				 "this device counts in hardware, through the kernel's own commands");
	default:
		break;
	}

	rt_hooks_add(group);
	for (i = 0; i < group->count; i++)
		if (!rt_hook_is_armed(&group->hooks[i]))
			return rt_refuse(refusal, -EOPNOTSUPP,
					 "the driver's data path can't be hooked on this kernel");
	return 0;
}

/* A counter also goes when its last QP does, in a hook, which can't disarm anything. */
void rt_counting_tidy(void)
{
	if (mutex_trylock(&counting_mutex))
		rt_counting_unlock();
}
