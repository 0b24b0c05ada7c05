// SPDX-License-Identifier: GPL-2.0
/* Programs' address handles. */

#include <rdma/ib_cache.h>
#include <rdma/uverbs_ioctl.h>

#include "arguments.h"
#include "entry.h"
#include "kind.h"
#include "path.h"

/* The core keeps no copy of the path, so it is read back from the program's command. */
static void describe_command(struct ib_device *ibdev, const void __user *payload,
			     struct rt_row *row)
{
	struct ib_uverbs_create_ah command;
	const struct ib_uverbs_ah_attr *asked = &command.attr;
	struct rdma_ah_attr path = {};

	if (copy_from_user_nofault(&command, payload, sizeof(command)) ||
	    !rdma_is_port_valid(ibdev, asked->port_num))
		return;
	path.type = rdma_ah_find_type(ibdev, asked->port_num);
	rdma_ah_set_port_num(&path, asked->port_num);
	rdma_ah_set_dlid(&path, asked->dlid);
	rdma_ah_set_sl(&path, asked->sl);
	if (asked->is_global) {
		rdma_ah_set_grh(&path, NULL, asked->grh.flow_label, asked->grh.sgid_index,
				asked->grh.hop_limit, asked->grh.traffic_class);
		rdma_ah_set_dgid_raw(&path, command.attr.grh.dgid);
	}
	rt_row_set(row, RESTRACK_A_PORT, asked->port_num);
	rt_path_describe(ibdev, &path, row);
	/* On RoCE the core may put that of the route in its place. */
	if (path.type == RDMA_AH_ATTR_TYPE_ROCE)
		rt_row_unset(row, RESTRACK_A_HOP_LIMIT);
}

/* Drivers don't all return the port or the service level. */
static void describe_old(struct rt_device *device, struct ib_ah *ah, struct rt_row *row)
{
	const struct ib_gid_attr *source = ah->sgid_attr;
	struct rdma_ah_attr path = {};
	u32 port;

	if (!source && ah->device->phys_port_cnt > 1)
		return;
	port = source ? source->port_num : rdma_start_port(ah->device);
	rt_row_set(row, RESTRACK_A_PORT, port);
	if (rt_driver_of(device)->query_ah_is_atomic && !rdma_query_ah(ah, &path)) {
		rdma_ah_set_port_num(&path, port);
		rt_path_describe(ah->device, &path, row);
		rt_row_unset(row, RESTRACK_A_SL);
		rt_row_unset(row, RESTRACK_A_HOP_LIMIT);
	}
	if (source) {
		rt_row_set(row, RESTRACK_A_SGID_INDEX, source->index);
		rt_row_set_address(row, RESTRACK_A_SRC_GID, &source->gid, sizeof(source->gid));
	}
}

static void describe(struct rt_device *device, const struct ib_uobject *uobject,
		     const struct uverbs_attr_bundle *attrs, struct rt_description *description)
{
	struct ib_ah *ah = uobject->object;

	rt_put_parent(description, RT_AH_PDN, rt_entry_of(ah->pd));
	if (attrs)
		describe_command(ah->device, attrs->ucore.inbuf, &description->row);
	else
		describe_old(device, ah, &description->row);
}

static void explain_failure(struct rt_failure *failure)
{
	struct ib_uverbs_create_ah command;

	if (failure->command.verb != RESTRACK_VERB_CREATE_AH || !rt_read_command(failure, &command))
		return;
	rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
	rt_ask_for_path(failure, &command.attr);
}

const struct rt_kind rt_ah_kind = {
	.kind = RESTRACK_KIND_AH,
	.unlisted = {
		.uverbs_object = UVERBS_OBJECT_AH,
		.create_function = "ib_uverbs_create_ah",
		.create_feature = "address handles being created",
		.describe = describe,
	},
	.free_function = "uverbs_free_ah",
	.free_feature = "address handles being destroyed",
	.explain_failure = explain_failure,
};
