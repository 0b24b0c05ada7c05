// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps the copy of each port's LID and MTU up to date. Drivers take RTNL to answer, so they are
 * asked from a work item, which holds none of the locks that a change is announced under.
 */

#include <linux/netdevice.h>

#include "core/memory.h"
#include "objects/port.h"
#include "ports.h"

static void learn(struct work_struct *work)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	unsigned long index;

	rt_for_each_device(index, device) {
		if (!ib_device_try_get(to_rt_ib_device(device)->ibdev))
			continue;
		rt_ports_learn(to_rt_ib_device(device));
		ib_device_put(to_rt_ib_device(device)->ibdev);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

static DECLARE_WORK(learn_work, learn);

void rt_port_changed(struct rt_ib_device *device, u32 port)
{
	rt_port_doubt(device, port);
	queue_work(system_long_wq, &learn_work);
}

static void doubt_ethernet_ports(struct rt_ib_device *device)
{
	u32 port;

	rdma_for_each_port(device->ibdev, port)
		if (!rdma_protocol_ib(device->ibdev, port))
			rt_port_changed(device, port);
}

/* The MTU of a port on Ethernet follows an interface's, with no event of the RDMA core. */
static int on_netdev_event(struct notifier_block *block, unsigned long event, void *data)
{
	struct rt_device *device;
	unsigned long index;
	int srcu;

	if (event != NETDEV_CHANGEMTU)
		return NOTIFY_DONE;
	srcu = srcu_read_lock(&rt_srcu);
	rt_for_each_device(index, device)
		doubt_ethernet_ports(to_rt_ib_device(device));
	srcu_read_unlock(&rt_srcu, srcu);
	return NOTIFY_OK;
}

/* Called last, so that the drivers know the new MTU by then. */
static struct notifier_block notifier = { .notifier_call = on_netdev_event, .priority = INT_MIN };

int rt_ports_start(void)
{
	return register_netdevice_notifier(&notifier);
}

void rt_ports_stop(void)
{
	unregister_netdevice_notifier(&notifier);
	cancel_work_sync(&learn_work);
}
