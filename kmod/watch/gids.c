// SPDX-License-Identifier: GPL-2.0
/* Logs GIDs coming and going. The core says only that a table has changed, so a copy is kept. */

#include <rdma/ib_cache.h>

#include "core/memory.h"
#include "core/post.h"
#include "gids.h"

static_assert((int)RESTRACK_GID_TYPE_ROCE_V2 == IB_GID_TYPE_ROCE_UDP_ENCAP);

/* One entry of a port's table, all 0 if it is empty. */
struct rt_gid {
	u8 bytes[16];
	u8 type;
	bool is_set;
};

/* Guards the copies of all ports. */
static DEFINE_MUTEX(gids_mutex);

static unsigned int table_length(const struct rt_ib_device *device, u32 port)
{
	return device->ibdev->port_data[port].immutable.gid_tbl_len;
}

static struct rt_gid read_gid(struct ib_device *ibdev, u32 port, unsigned int index)
{
	const struct ib_gid_attr *attr = rdma_get_gid_attr(ibdev, port, index);
	struct rt_gid gid = {};

	if (IS_ERR(attr))
		return gid;
	memcpy(gid.bytes, attr->gid.raw, sizeof(gid.bytes));
	gid.type = attr->gid_type;
	gid.is_set = true;
	rdma_put_gid_attr(attr);
	return gid;
}

static void post(struct rt_ib_device *device, enum restrack_event_type type, u32 port,
		 unsigned int index, const struct rt_gid *gid)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_row fields, details;

	rt_row_init(&fields, RESTRACK_KIND_GID);
	rt_row_set(&fields, RESTRACK_A_SGID_INDEX, index);
	rt_row_set_address(&fields, RESTRACK_A_SRC_GID, gid->bytes, sizeof(gid->bytes));
	rt_row_set(&fields, RESTRACK_A_GID_TYPE, gid->type);
	rt_row_init(&details, RESTRACK_KIND_EVENT);
	rt_row_set(&details, RESTRACK_A_PORT, port);
	rt_event_post(&(struct rt_report){
		.type = type,
		.object = RESTRACK_OBJECT_TYPE_GID,
		.device = &device->core,
		.fields = &fields,
		.details = &details,
	});
	srcu_read_unlock(&rt_srcu, srcu);
}

void rt_gids_compare(struct rt_ib_device *device, u32 port)
{
	struct rt_gid *known, now;
	unsigned int index;

	if (!rdma_is_port_valid(device->ibdev, port))
		return;
	mutex_lock(&gids_mutex);
	known = device->ports[port].gids;
	for (index = 0; known && index < table_length(device, port); index++) {
		now = read_gid(device->ibdev, port, index);
		if (!memcmp(&now, &known[index], sizeof(now)))
			continue;
		if (known[index].is_set)
			post(device, RESTRACK_EVENT_TYPE_DESTROY, port, index, &known[index]);
		if (now.is_set)
			post(device, RESTRACK_EVENT_TYPE_CREATE, port, index, &now);
		known[index] = now;
	}
	mutex_unlock(&gids_mutex);
}

/* Comes after the device's handler is registered, so that no change falls between the two. */
void rt_gids_start(struct rt_ib_device *device)
{
	struct rt_gid *known;
	unsigned int index;
	u32 port;

	rdma_for_each_port(device->ibdev, port) {
		known = rt_zalloc(table_length(device, port) * sizeof(*known), GFP_KERNEL);
		mutex_lock(&gids_mutex);
		for (index = 0; known && index < table_length(device, port); index++)
			known[index] = read_gid(device->ibdev, port, index);
		device->ports[port].gids = known;
		mutex_unlock(&gids_mutex);
	}
}

/* Comes after the handler has gone. */
void rt_gids_stop(struct rt_ib_device *device)
{
	u32 port;

	rdma_for_each_port(device->ibdev, port) {
		rt_free(device->ports[port].gids,
			table_length(device, port) * sizeof(struct rt_gid));
		device->ports[port].gids = NULL;
	}
}
