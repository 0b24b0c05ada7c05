// SPDX-License-Identifier: GPL-2.0
/* Asks a driver about an MR's paging, the way that the kernel's own listing does. */

#include <net/netlink.h>
#include <rdma/rdma_netlink.h>

#include "entry.h"
#include "paging.h"

#define PAGING_SIZE 512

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
void rt_paging_query(struct ib_mr *mr, struct rt_row *row)
{
	const struct ib_device_ops *ops = &mr->device->ops;
	const struct nlattr *attr;
	struct sk_buff *message;
	int left;

	if (!ops->fill_stat_mr_entry)
		return;
	message = alloc_skb(PAGING_SIZE, GFP_KERNEL);
	if (!message)
		return;

	/* The statistics are empty for any other MR, which spares most the second question. */
	if (!ops->fill_stat_mr_entry(message, mr) && message->len &&
	    rt_ask_driver(ops->fill_res_mr_entry, message, mr) != -EMSGSIZE) {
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
