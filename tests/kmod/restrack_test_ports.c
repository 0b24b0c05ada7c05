// SPDX-License-Identifier: GPL-2.0
/* A device with no verbs and as many ports as a switch's representors give an adapter. */

#include <linux/module.h>
#include <rdma/ib_verbs.h>

#define PORTS 300

struct many_ports {
	struct ib_device ibdev;
};

static struct many_ports *device;

/* A single word, which needs no lock. */
static u32 down_port;

static int query_device(struct ib_device *ibdev, struct ib_device_attr *attr,
			struct ib_udata *udata)
{
	return 0;
}

static int query_port(struct ib_device *ibdev, u32 port, struct ib_port_attr *attr)
{
	attr->state = port == READ_ONCE(down_port) ? IB_PORT_DOWN : IB_PORT_ACTIVE;
	return 0;
}

static int get_port_immutable(struct ib_device *ibdev, u32 port, struct ib_port_immutable *facts)
{
	facts->core_cap_flags = RDMA_CORE_PORT_RAW_PACKET;
	return 0;
}

static enum rdma_link_layer get_link_layer(struct ib_device *ibdev, u32 port)
{
	return IB_LINK_LAYER_ETHERNET;
}

static const struct ib_device_ops ports_ops = {
	.owner = THIS_MODULE,
	.query_device = query_device,
	.query_port = query_port,
	.get_port_immutable = get_port_immutable,
	.get_link_layer = get_link_layer,
};

static int take_down(const char *text, const struct kernel_param *param)
{
	struct ib_event event = { .event = IB_EVENT_PORT_ERR };

	if (!device || kstrtou32(text, 0, &event.element.port_num))
		return -EINVAL;
	WRITE_ONCE(down_port, event.element.port_num);
	event.device = &device->ibdev;
	ib_dispatch_event(&event);
	return 0;
}

module_param_call(down, take_down, NULL, NULL, 0200);

static int __init ports_init(void)
{
	int err;

	device = ib_alloc_device(many_ports, ibdev);
	if (!device)
		return -ENOMEM;
	device->ibdev.node_type = RDMA_NODE_IB_CA;
	device->ibdev.phys_port_cnt = PORTS;
	ib_set_device_ops(&device->ibdev, &ports_ops);
	err = ib_register_device(&device->ibdev, "ports0", NULL);
	if (err)
		ib_dealloc_device(&device->ibdev);
	return err;
}
module_init(ports_init);

static void __exit ports_exit(void)
{
	ib_unregister_device(&device->ibdev);
	ib_dealloc_device(&device->ibdev);
}
module_exit(ports_exit);

MODULE_DESCRIPTION("A device with many ports for restrack's tests");
MODULE_LICENSE("GPL");
