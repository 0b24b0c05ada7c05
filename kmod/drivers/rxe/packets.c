// SPDX-License-Identifier: GPL-2.0
/* Counts Soft-RoCE's packets, from their headers on the wire and none of the driver's structs. */

#include <linux/udp.h>
#include <rdma/ib_pack.h>

#include "rxe.h"

#define OPERATION_MASK 0x1f
#define PSN_MASK 0xffffff
#define PSN_HALF 0x800000

/* A binding's driver_state is the PSN of the next new request with this bit, or 0 if unknown. */
#define PSN_KNOWN BIT(24)

/* Sizes of the headers, and of the checksum that ends a packet. */
enum {
	BTH = 12, DETH = 8, RETH = 16, AETH = 4, IMM = 4, IETH = 4, FETH = 4,
	ATOMIC = 28, ATOMIC_RESULT = 8, ICRC = 4,
};

/* The top three bits of an acknowledgement's syndrome. */
enum { SYNDROME_RNR_NAK = 1, SYNDROME_NAK = 3 };

/* Older headers don't name them. */
enum { OPERATION_FLUSH = 0x1c, OPERATION_ATOMIC_WRITE = 0x1d };

/* Each statistic of received packets follows that of sent ones. */
enum direction { SENT, RECEIVED };

struct packet {
	struct udphdr udp;
	u8 opcode;
	u8 flags;
	u8 unused[6];
	__be32 psn;
	union {
		u8 syndrome;
		struct {
			u8 address_and_key[12];
			__be32 length;
		} request;
	};
} __packed;

static const u8 extra_headers[OPERATION_MASK + 1] = {
	[IB_OPCODE_SEND_LAST_WITH_IMMEDIATE] = IMM,
	[IB_OPCODE_SEND_ONLY_WITH_IMMEDIATE] = IMM,
	[IB_OPCODE_RDMA_WRITE_FIRST] = RETH,
	[IB_OPCODE_RDMA_WRITE_LAST_WITH_IMMEDIATE] = IMM,
	[IB_OPCODE_RDMA_WRITE_ONLY] = RETH,
	[IB_OPCODE_RDMA_WRITE_ONLY_WITH_IMMEDIATE] = RETH + IMM,
	[IB_OPCODE_RDMA_READ_REQUEST] = RETH,
	[IB_OPCODE_RDMA_READ_RESPONSE_FIRST] = AETH,
	[IB_OPCODE_RDMA_READ_RESPONSE_LAST] = AETH,
	[IB_OPCODE_RDMA_READ_RESPONSE_ONLY] = AETH,
	[IB_OPCODE_ACKNOWLEDGE] = AETH,
	[IB_OPCODE_ATOMIC_ACKNOWLEDGE] = AETH + ATOMIC_RESULT,
	[IB_OPCODE_COMPARE_SWAP] = ATOMIC,
	[IB_OPCODE_FETCH_ADD] = ATOMIC,
	[IB_OPCODE_SEND_LAST_WITH_INVALIDATE] = IETH,
	[IB_OPCODE_SEND_ONLY_WITH_INVALIDATE] = IETH,
	[OPERATION_FLUSH] = FETH + RETH,
	[OPERATION_ATOMIC_WRITE] = RETH,
};

static bool is_reliable_request(u8 opcode)
{
	return opcode <= OPERATION_MASK && (opcode < IB_OPCODE_RDMA_READ_RESPONSE_FIRST ||
					    opcode > IB_OPCODE_ATOMIC_ACKNOWLEDGE);
}

/* A request is a repeat if its PSN is behind the next new one. A read uses one per response. */
static bool is_retransmit(const struct rt_record *qp, struct rt_binding *binding,
			  const struct packet *packet)
{
	u32 psn = be32_to_cpu(packet->psn) & PSN_MASK, next = READ_ONCE(binding->driver_state);
	u32 used = 1;
	u64 mtu;

	if (next && (psn - next) & PSN_HALF)
		return true;
	if (packet->opcode == IB_OPCODE_RDMA_READ_REQUEST &&
	    rt_record_get(qp, RESTRACK_A_MTU, &mtu))
		used = DIV_ROUND_UP(be32_to_cpu(packet->request.length), (u32)mtu) ?: 1;
	WRITE_ONCE(binding->driver_state, ((psn + used) & PSN_MASK) | PSN_KNOWN);
	return false;
}

void rt_rxe_qp_modified(struct rt_device *device, struct rt_record *qp,
			const struct ib_qp_attr *attr, int mask, struct rt_row *change)
{
	struct rt_binding *binding = rt_binding_of(qp);

	if (binding && mask & IB_QP_SQ_PSN)
		WRITE_ONCE(binding->driver_state, 0);
}

/* Which statistic counts this sort of packet when it is sent, or 0 for none. */
static enum rt_statistic sort_of(const struct packet *packet)
{
	switch (packet->opcode & OPERATION_MASK) {
	case IB_OPCODE_RDMA_READ_REQUEST:
		return RT_TX_READS;
	case IB_OPCODE_RDMA_WRITE_FIRST:
	case IB_OPCODE_RDMA_WRITE_ONLY:
	case IB_OPCODE_RDMA_WRITE_ONLY_WITH_IMMEDIATE:
		return RT_TX_WRITES;
	case IB_OPCODE_ACKNOWLEDGE:
		if (packet->syndrome >> 5 == SYNDROME_RNR_NAK)
			return RT_TX_RNR_NAKS;
		return packet->syndrome >> 5 == SYNDROME_NAK ? RT_TX_NAKS : 0;
	default:
		return 0;
	}
}

static __always_inline void count_packet(const struct rt_record *qp, struct rt_binding *binding,
					 const struct sk_buff *skb, enum direction direction)
{
	const struct packet *packet = (void *)skb_transport_header(skb);
	int available = skb_tail_pointer(skb) - skb_transport_header(skb);
	struct rt_holding *holding = READ_ONCE(qp->holding);
	atomic64_t *values = binding->counter->values;
	int headers = sizeof(packet->udp) + BTH, payload;
	enum rt_statistic sort;

	if (available < headers)
		return;
	headers += extra_headers[packet->opcode & OPERATION_MASK];
	if ((packet->opcode & ~OPERATION_MASK) == IB_OPCODE_UD)
		headers += DETH;
	if (available < headers)
		return;

	sort = sort_of(packet);
	if (direction == SENT && is_reliable_request(packet->opcode) &&
	    is_retransmit(qp, binding, packet))
		atomic64_inc(&values[RT_RETRANSMITS]);
	else if (sort)
		atomic64_inc(&values[sort + (int)direction]);

	atomic64_inc(&values[RT_TX_PACKETS + direction]);
	rt_count_total(holding, RT_TOTAL_TX_PACKETS + direction, 1);

	payload = ntohs(packet->udp.len) - headers - (packet->flags >> 4 & 3) - ICRC;
	if (payload <= 0)
		return;
	atomic64_add(payload, &values[RT_TX_BYTES + direction]);
	rt_count_total(holding, RT_TOTAL_TX_BYTES + direction, payload);
}

static __always_inline struct rt_record *find_qp(struct rt_device *device, struct ib_qp *qp)
{
	struct rt_record *record = READ_ONCE(*rt_qp_shortcut(&device->counters, qp->res.id));

	if (likely(record && record->handle == &qp->res))
		return record;
	return rt_table_find(device, RESTRACK_KIND_QP, qp->res.id, &qp->res);
}

static __always_inline void count(struct ib_qp *qp, const struct sk_buff *skb,
				  enum direction direction)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device = rt_is_qp(qp) ? rt_device_of(qp->device) : NULL;
	struct rt_record *record = device ? find_qp(device, qp) : NULL;
	struct rt_binding *binding = record ? rt_binding_of(record) : NULL;

	if (binding)
		count_packet(record, binding, skb, direction);
	srcu_read_unlock(&rt_srcu, srcu);
}

static void on_send(const struct rt_hit *hit)
{
	count(rt_entry_argument(hit, 0), rt_entry_argument(hit, 2), SENT);
}

static void on_receive(const struct rt_hit *hit)
{
	count(rt_entry_argument(hit, 0), rt_entry_argument(hit, 1), RECEIVED);
}

static struct rt_hook hooks[] = {
	{
		.function = "rxe_xmit_packet",
		.feature = "counting sent packets",
		.on_entry = on_send,
	}, {
		.function = "rxe_resp_queue_pkt",
		.feature = "counting received requests",
		.on_entry = on_receive,
	}, {
		.function = "rxe_comp_queue_pkt",
		.feature = "counting received responses",
		.on_entry = on_receive,
	},
};

struct rt_hook_group rt_rxe_packet_hooks = RT_HOOK_GROUP(RT_RDMA_RXE, hooks);
