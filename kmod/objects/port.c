// SPDX-License-Identifier: GPL-2.0
/* Each port's LID and MTU. Asking a driver for them may sleep, so hooks read a copy. */

#include "port.h"

/* Read and written as one word. It holds while @doubts is still that of its port. */
union port_facts {
	struct {
		u32 doubts;
		u16 lid;
		u16 mtu;
	};
	u64 word;
};

/* The port may have changed, so nothing is said of it until it has been asked again. */
void rt_port_doubt(struct rt_ib_device *device, u32 port)
{
	if (rdma_is_port_valid(device->ibdev, port))
		atomic_inc(&device->ports[port].doubts);
}

/* Asks about the ports that are in doubt. May sleep, and needs a device that is registered. */
void rt_ports_learn(struct rt_ib_device *device)
{
	union port_facts facts;
	struct ib_port_attr attr;
	u32 port, doubts;

	rdma_for_each_port(device->ibdev, port) {
		doubts = atomic_read(&device->ports[port].doubts);
		facts.word = READ_ONCE(device->ports[port].facts);
		if (facts.doubts == doubts || ib_query_port(device->ibdev, port, &attr))
			continue;
		facts.doubts = doubts;
		facts.lid = attr.lid <= U16_MAX ? attr.lid : 0;
		facts.mtu = max(ib_mtu_enum_to_int(attr.active_mtu), 0);
		WRITE_ONCE(device->ports[port].facts, facts.word);
	}
}

/* Adds what the local port is like now, for a path that is being set. */
void rt_port_describe(struct rt_device *device, const struct rdma_ah_attr *path,
		      struct rt_row *row)
{
	struct rt_ib_device *owner = to_rt_ib_device(device);
	u32 port = rdma_ah_get_port_num(path);
	union port_facts facts;

	if (!rdma_is_port_valid(owner->ibdev, port))
		return;
	facts.word = READ_ONCE(owner->ports[port].facts);
	if (facts.doubts != atomic_read(&owner->ports[port].doubts))
		facts.word = 0;
	rt_row_set_if(row, RESTRACK_A_SLID, rdma_protocol_ib(owner->ibdev, port) && facts.lid,
		      facts.lid | rdma_ah_get_path_bits(path));
	rt_row_set_if(row, RESTRACK_A_PORT_MTU, facts.mtu, facts.mtu);
}
