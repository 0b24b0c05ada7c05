// SPDX-License-Identifier: GPL-2.0
/* What drivers add to the kernel's own listing, asked of them in the same way. */

#include <net/netlink.h>
#include <rdma/rdma_netlink.h>

#include "kernel/private.h"
#include "object.h"
#include "relay.h"
#include "watch/lifecycle.h"

#define PAGING_SIZE 512

#define ask(operation, message, object) ((operation) ? (operation)(message, object) : -EOPNOTSUPP)
#define ask_either(ops, type, raw, message, object) \
	ask((raw) ? (ops)->fill_res_##type##_entry_raw : (ops)->fill_res_##type##_entry, \
	    message, object)

static int fill(struct sk_buff *message, const struct rt_pin *pin, bool raw)
{
	const struct ib_device_ops *ops = &pin->ibdev->ops;
	struct rdma_restrack_entry *entry = pin->entry;

	switch (entry->type) {
	case RDMA_RESTRACK_CQ:
		return ask_either(ops, cq, raw, message, to_object(ib_cq, entry));
	case RDMA_RESTRACK_QP:
		return ask_either(ops, qp, raw, message, to_object(ib_qp, entry));
	case RDMA_RESTRACK_MR:
		return ask_either(ops, mr, raw, message, to_object(ib_mr, entry));
#ifdef RT_HAVE_FILL_RES_SRQ
	case RDMA_RESTRACK_SRQ:
		return ask_either(ops, srq, raw, message, to_object(ib_srq, entry));
#endif
	case RDMA_RESTRACK_CM_ID:
		if (raw || !rt_cm_id_of(entry))
			return -EOPNOTSUPP;
		return ask(ops->fill_res_cm_id_entry, message, rt_cm_id_of(entry));
	default:
		return -EOPNOTSUPP;
	}
}

/* Returns 0 if the driver has nothing to say, or can't be asked safely. */
size_t rt_relay(struct rt_device *device, struct rt_record *record, bool raw, void *buffer,
		size_t size)
{
	struct sk_buff *message;
	struct rt_pin pin;
	size_t length = 0;

	if (!rt_pins_protect_drivers())
		return 0;
	message = alloc_skb(SKB_WITH_OVERHEAD(size), GFP_KERNEL);
	if (message && rt_pin_record(&pin, device, record)) {
		if (!fill(message, &pin, raw) && message->len <= size)
			length = message->len;
		rt_unpin(&pin);
		memcpy(buffer, message->data, length);
	}
	consume_skb(message);
	return length;
}

/* Drivers name their fields: each is a name's attribute and then a value's. */
static void read_odp(const struct nlattr *table, struct rt_row *row)
{
	const struct nlattr *attr;
	bool named = false;
	int left;

	nla_for_each_nested(attr, table, left) {
		if (nla_type(attr) != RDMA_NLDEV_ATTR_DRIVER_STRING) {
			named = false;
			continue;
		}
		if (named)
			rt_row_set(row, RESTRACK_A_ODP, nla_strcmp(attr, "implicit") ?
				   RESTRACK_ODP_EXPLICIT : RESTRACK_ODP_IMPLICIT);
		named = !nla_strcmp(attr, "odp");
	}
}

static void read_statistics(const struct nlattr *table, struct rt_row *row)
{
	const struct nlattr *entry, *name, *value;
	int left;

	nla_for_each_nested(entry, table, left) {
		name = nla_find_nested(entry, RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_NAME);
		value = nla_find_nested(entry, RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_VALUE);
		if (!name || !value || nla_len(value) != sizeof(u64))
			continue;
		if (!nla_strcmp(name, "page_faults"))
			rt_row_set(row, RESTRACK_A_PAGE_FAULTS, nla_get_u64(value));
		else if (!nla_strcmp(name, "page_invalidations"))
			rt_row_set(row, RESTRACK_A_PAGE_INVALIDATIONS, nla_get_u64(value));
		else if (!nla_strcmp(name, "page_prefetch"))
			rt_row_set(row, RESTRACK_A_PAGE_PREFETCH, nla_get_u64(value));
	}
}

/* Adds what the driver tells of a pinned MR's paging. May sleep. */
void rt_relay_paging(struct ib_mr *mr, struct rt_row *row)
{
	const struct ib_device_ops *ops = &mr->device->ops;
	const struct nlattr *attr;
	struct sk_buff *message;
	int left;

	if (!rt_pins_protect_drivers() || !ops->fill_stat_mr_entry)
		return;
	message = alloc_skb(PAGING_SIZE, GFP_KERNEL);
	if (!message)
		return;

	/* The statistics are empty for any other MR, which spares most the second question. */
	if (!ops->fill_stat_mr_entry(message, mr) && message->len &&
	    ask(ops->fill_res_mr_entry, message, mr) != -EMSGSIZE) {
		nla_for_each_attr(attr, (struct nlattr *)message->data, message->len, left) {
			if (nla_type(attr) == RDMA_NLDEV_ATTR_STAT_HWCOUNTERS)
				read_statistics(attr, row);
			else if (nla_type(attr) == RDMA_NLDEV_ATTR_DRIVER)
				read_odp(attr, row);
		}
	}
	if (rt_row_has(row, RESTRACK_A_ODP))
		rt_row_unset(row, RESTRACK_A_PINNED_BYTES);
	consume_skb(message);
}
