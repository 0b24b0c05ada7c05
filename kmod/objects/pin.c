// SPDX-License-Identifier: GPL-2.0
#include "pin.h"

bool rt_pins_protect_drivers __ro_after_init;

/* About a pinned object. Every kernel waits for the pins of an MR or a cm_id first. */
bool rt_may_ask_driver(struct rt_device *device, enum rdma_restrack_type type)
{
	return rt_pins_protect_drivers || type == RDMA_RESTRACK_MR || type == RDMA_RESTRACK_CM_ID ||
	       rt_driver_of(device)->survives_destroy & BIT(type);
}

/* For process context. A pin makes the object's destroyer wait, so keep it short. */
bool rt_pin_record(struct rt_pin *pin, struct rt_device *device, enum rdma_restrack_type type,
		   const struct rt_record *record)
{
	pin->ibdev = to_rt_ib_device(device)->ibdev;
	if (record->flags & RT_RECORD_UNLISTED || !ib_device_try_get(pin->ibdev))
		return false;

	pin->entry = rdma_restrack_get_byid(pin->ibdev, type, record->id);
	if (IS_ERR(pin->entry)) {
		ib_device_put(pin->ibdev);
		return false;
	}

	/* A newer object may have both the id and the address, but then the record is retired. */
	if (pin->entry == record->handle && !READ_ONCE(record->retired))
		return true;
	rt_unpin(pin);
	return false;
}

void rt_unpin(struct rt_pin *pin)
{
	rdma_restrack_put(pin->entry);
	ib_device_put(pin->ibdev);
}
