// SPDX-License-Identifier: GPL-2.0
/* The way to a peer, which QPs and address handles describe alike. */

#include <rdma/ib_cache.h>

#include "path.h"

void rt_path_describe(struct ib_device *ibdev, const struct rdma_ah_attr *path, struct rt_row *row)
{
	const struct ib_global_route *route = rdma_ah_read_grh(path);
	u32 port = rdma_ah_get_port_num(path);
	union ib_gid source;

	if (!rdma_is_port_valid(ibdev, port))
		return;
	rt_row_set(row, RESTRACK_A_SL, rdma_ah_get_sl(path));
	if (rdma_protocol_ib(ibdev, port))
		rt_row_set(row, RESTRACK_A_DLID, rdma_ah_get_dlid(path));
	if (!(rdma_ah_get_ah_flags(path) & IB_AH_GRH))
		return;

	rt_row_set_address(row, RESTRACK_A_DST_GID, &route->dgid, sizeof(route->dgid));
	rt_row_set(row, RESTRACK_A_SGID_INDEX, route->sgid_index);
	rt_row_set(row, RESTRACK_A_TCLASS, route->traffic_class);
	rt_row_set(row, RESTRACK_A_HOP_LIMIT, route->hop_limit);
	rt_row_set(row, RESTRACK_A_FLOW_LABEL, route->flow_label);
	if (!rdma_query_gid(ibdev, port, route->sgid_index, &source))
		rt_row_set_address(row, RESTRACK_A_SRC_GID, &source, sizeof(source));
}
