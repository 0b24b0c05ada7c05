// SPDX-License-Identifier: GPL-2.0
/* Each port's LID and MTU. Asking a driver for them may sleep, so hooks read a copy. */

#include "port.h"

/* Read and written as one word. @epoch is 0 until the driver has answered. */
union port_facts {
	struct {
		u32 epoch;
		u16 lid;
		u16 mtu;
	};
	u64 word;
};

static atomic_t mtu_epoch = ATOMIC_INIT(1);

/* May sleep, and needs a device that is registered. */
void rt_port_learn(struct rt_ib_device *device, u32 port)
{
	union port_facts facts = { .epoch = atomic_read(&mtu_epoch) };
	struct ib_port_attr attr;

	if (!rdma_is_port_valid(device->ibdev, port))
		return;
	WRITE_ONCE(device->ports[port].facts, 0);
	if (ib_query_port(device->ibdev, port, &attr))
		return;
	facts.lid = attr.lid <= U16_MAX ? attr.lid : 0;
	facts.mtu = max(ib_mtu_enum_to_int(attr.active_mtu), 0);
	WRITE_ONCE(device->ports[port].facts, facts.word);
}

/* A network interface's MTU has changed, and with it perhaps that of a port on Ethernet. */
void rt_ports_doubt_mtus(void)
{
	atomic_inc(&mtu_epoch);
}

/* Adds what the local port is like now, for a path that is being set. */
void rt_port_describe(struct rt_device *device, const struct rdma_ah_attr *path,
		      struct rt_row *row)
{
	struct rt_ib_device *owner = to_rt_ib_device(device);
	u32 port = rdma_ah_get_port_num(path);
	union port_facts facts;
	bool is_ib;

	if (!rdma_is_port_valid(owner->ibdev, port))
		return;
	facts.word = READ_ONCE(owner->ports[port].facts);
	is_ib = rdma_protocol_ib(owner->ibdev, port);
	rt_row_set_if(row, RESTRACK_A_SLID, is_ib && facts.lid,
		      facts.lid | rdma_ah_get_path_bits(path));
	rt_row_set_if(row, RESTRACK_A_PORT_MTU,
		      facts.mtu && (is_ib || facts.epoch == atomic_read(&mtu_epoch)), facts.mtu);
}
