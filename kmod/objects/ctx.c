// SPDX-License-Identifier: GPL-2.0
/* Contexts. A failed verb finds its device through its context's file. */

#include "entry.h"
#include "kind.h"

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_ucontext, entry)->device;
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	description->key = to_object(ib_ucontext, entry)->ufile;
}

const struct rt_kind rt_ctx_kind = {
	.kind = RESTRACK_KIND_CTX,
	.listed = {
		.type = RDMA_RESTRACK_CTX,
		.device_of = device_of,
		.describe = describe,
	},
};
