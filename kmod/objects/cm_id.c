// SPDX-License-Identifier: GPL-2.0
/* cm_ids. No hook sees all that changes their fields, so those are read when listed. */

#include <rdma/ib.h>

#include "cm_id.h"
#include "entry.h"
#include "kernel/cm_layout.h"
#include "kind.h"

static_assert((int)RESTRACK_PORT_SPACE_TCP == RDMA_PS_TCP);
static_assert((int)RESTRACK_PORT_SPACE_IB == RDMA_PS_IB);

static void set_endpoint(struct rt_row *row, unsigned int address_field, unsigned int port_field,
			 const struct sockaddr *endpoint)
{
	const struct sockaddr_in6 *ipv6 = (const void *)endpoint;
	const struct sockaddr_in *ipv4 = (const void *)endpoint;
	const struct sockaddr_ib *ib = (const void *)endpoint;

	switch (READ_ONCE(endpoint->sa_family)) {
	case AF_INET:
		rt_row_set_address(row, address_field, &ipv4->sin_addr, sizeof(ipv4->sin_addr));
		rt_row_set(row, port_field, ntohs(ipv4->sin_port));
		break;
	case AF_INET6:
		rt_row_set_address(row, address_field, &ipv6->sin6_addr, sizeof(ipv6->sin6_addr));
		rt_row_set(row, port_field, ntohs(ipv6->sin6_port));
		break;
	case AF_IB:
		rt_row_set_address(row, address_field, &ib->sib_addr, sizeof(ib->sib_addr));
		rt_row_set(row, port_field, (u16)be64_to_cpu(ib->sib_sid & ib->sib_sid_mask));
		break;
	default:
		rt_row_unset(row, address_field);
		rt_row_unset(row, port_field);
	}
}

void rt_cm_set_source(struct rt_row *row, const void *endpoint)
{
	set_endpoint(row, RESTRACK_A_SRC_ADDR, RESTRACK_A_SRC_PORT, endpoint);
}

void rt_cm_set_destination(struct rt_row *row, const void *endpoint)
{
	set_endpoint(row, RESTRACK_A_DST_ADDR, RESTRACK_A_DST_PORT, endpoint);
}

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	struct rdma_cm_id *id = rt_cm_id_of(entry);

	return id ? id->device : NULL;
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	description->flags |= RT_RECORD_CHANGING;
}

void rt_cm_id_describe(struct rdma_cm_id *id, struct rt_row *row)
{
	u32 state, qp_num;

	rt_row_set(row, RESTRACK_A_PS, id->ps);
	rt_row_set_if(row, RESTRACK_A_PORT, id->port_num, id->port_num);
	rt_cm_set_source(row, &id->route.addr.src_addr);
	rt_cm_set_destination(row, &id->route.addr.dst_addr);

	if (!rt_cm_id_read(id, &state, &qp_num))
		return;
	rt_row_set(row, RESTRACK_A_CM_STATE, state);
	rt_row_set_if(row, RESTRACK_A_LQPN, qp_num, qp_num);
	rt_row_set_if(row, RESTRACK_A_QP_TYPE, qp_num, id->qp_type);
}

static void read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct rdma_cm_id *id = rt_cm_id_of(entry);

	if (id)
		rt_cm_id_describe(id, row);
}

static int relay(struct sk_buff *message, struct rdma_restrack_entry *entry, bool raw)
{
	struct rdma_cm_id *id = rt_cm_id_of(entry);

	if (raw || !id)
		return -EOPNOTSUPP;
	return rt_ask_driver(id->device->ops.fill_res_cm_id_entry, message, id);
}

const struct rt_kind rt_cm_id_kind = {
	.kind = RESTRACK_KIND_CM_ID,
	.listed = {
		.type = RDMA_RESTRACK_CM_ID,
		.device_of = device_of,
		.describe = describe,
		.read_fresh = read_fresh,
		.relay = relay,
	},
};
