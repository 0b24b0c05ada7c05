// SPDX-License-Identifier: GPL-2.0
/* Follows the MTUs of ports on Ethernet, which change with no event of the RDMA core. */

#include <linux/netdevice.h>

#include "core/memory.h"
#include "mtu.h"
#include "objects/port.h"

static void learn_ports(struct rt_ib_device *device)
{
	u32 port;

	if (!ib_device_try_get(device->ibdev))
		return;
	rdma_for_each_port(device->ibdev, port)
		if (!rdma_protocol_ib(device->ibdev, port))
			rt_port_learn(device, port);
	ib_device_put(device->ibdev);
}

static void learn(struct work_struct *work)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	unsigned long index;

	rt_for_each_device(index, device)
		learn_ports(to_rt_ib_device(device));
	srcu_read_unlock(&rt_srcu, srcu);
}

static DECLARE_WORK(learn_work, learn);

/* Drivers take RTNL to answer, which is held here. */
static int on_netdev_event(struct notifier_block *block, unsigned long event, void *data)
{
	if (event == NETDEV_CHANGEMTU) {
		rt_ports_doubt_mtus();
		queue_work(system_long_wq, &learn_work);
	}
	return NOTIFY_DONE;
}

/* Called last, so that the drivers know the new MTU by then. */
static struct notifier_block notifier = { .notifier_call = on_netdev_event, .priority = INT_MIN };

int rt_mtu_start(void)
{
	return register_netdevice_notifier(&notifier);
}

void rt_mtu_stop(void)
{
	unregister_netdevice_notifier(&notifier);
	cancel_work_sync(&learn_work);
}
