// SPDX-License-Identifier: GPL-2.0
/* A row for each counter, and one for each port's way of counting. */

#include "sources.h"

static const u16 statistic_fields[RT_STATISTICS] = {
	[RT_TX_PACKETS] = RESTRACK_A_TX_PACKETS,
	[RT_RX_PACKETS] = RESTRACK_A_RX_PACKETS,
	[RT_TX_BYTES] = RESTRACK_A_TX_BYTES,
	[RT_RX_BYTES] = RESTRACK_A_RX_BYTES,
	[RT_TX_READS] = RESTRACK_A_TX_READ_REQUESTS,
	[RT_RX_READS] = RESTRACK_A_RX_READ_REQUESTS,
	[RT_TX_WRITES] = RESTRACK_A_TX_WRITE_REQUESTS,
	[RT_RX_WRITES] = RESTRACK_A_RX_WRITE_REQUESTS,
	[RT_TX_RNR_NAKS] = RESTRACK_A_TX_RNR_NAKS,
	[RT_RX_RNR_NAKS] = RESTRACK_A_RX_RNR_NAKS,
	[RT_TX_NAKS] = RESTRACK_A_TX_NAKS,
	[RT_RX_NAKS] = RESTRACK_A_RX_NAKS,
	[RT_RETRANSMITS] = RESTRACK_A_RETRANSMITS,
	[RT_COMPLETION_ERRORS] = RESTRACK_A_COMPLETION_ERRORS,
};

static int list_counter(struct rt_listing *listing, struct rt_device *device,
			struct rt_counter *counter)
{
	struct rt_row *row = &listing->row;
	unsigned int i;

	rt_listing_begin_row(listing, device);
	if (counter->categories & RESTRACK_CATEGORY_PID)
		rt_listing_add_owner(listing, counter->owner);
	if (counter->categories & RESTRACK_CATEGORY_TYPE)
		rt_row_set(row, RESTRACK_A_QP_TYPE, counter->qp_type);
	rt_row_set(row, RESTRACK_A_PORT, counter->port);
	rt_row_set(row, RESTRACK_A_CNTN, counter->id);
	rt_row_set_list(row, RESTRACK_A_MEMBER_LQPN, &device->counters.members);
	for (i = 0; i < RT_STATISTICS; i++)
		rt_row_set(row, statistic_fields[i], atomic64_read(&counter->values[i]));
	return rt_listing_offer(listing, counter->id);
}

int rt_list_counters(struct rt_listing *listing, struct rt_device *device)
{
	const struct rt_query *query = &listing->query;
	struct rt_counter *counter;
	struct rt_range ids;
	unsigned long id;
	int error;

	for (;;) {
		ids = (struct rt_range){ listing->next_id, U32_MAX };
		if (!rt_filter_next_range(&query->filter, RESTRACK_A_CNTN, &ids))
			return 0;

		xa_for_each_range(&device->counters.by_id, id, counter, ids.min, ids.max) {
			if (rt_viewer_sees_counter(&query->viewer, counter)) {
				error = list_counter(listing, device, counter);
				if (error)
					return error;
			}
			cond_resched();
		}
		listing->next_id = ids.max + 1;
	}
}

int rt_list_ports(struct rt_listing *listing, struct rt_device *device)
{
	struct rt_row *row = &listing->row;
	int error = 0;
	u64 port;

	for (port = max_t(u64, listing->next_id, 1); !error && port <= device->last_port; port++) {
		rt_listing_begin_row(listing, device);
		rt_row_set(row, RESTRACK_A_PORT, port);
		rt_row_set(row, RESTRACK_A_AUTO,
			   port < RT_PORTS ? READ_ONCE(device->counters.categories[port]) : 0);
		device->ops->describe_port(device, port, row);
		error = rt_listing_offer(listing, port);
	}
	return error;
}
