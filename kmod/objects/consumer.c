// SPDX-License-Identifier: GPL-2.0
/* Who made an object. The kernel names a consumer by its module, which may play two roles. */

#include "consumer.h"
#include "kernel/cm_layout.h"

static bool handler_is(rdma_cm_event_handler handler, const char *prefix)
{
	char function[32];

	snprintf(function, sizeof(function), "%ps", handler);
	return str_has_prefix(function, prefix);
}

static u8 nfs_role_of_handler(const struct rdma_cm_id *id)
{
	if (handler_is(id->event_handler, "rpcrdma_"))
		return RESTRACK_ROLE_NFS_CLIENT;
	/* Only the server listens. rdma_cm has a handler of its own for each device's listener. */
	if (handler_is(id->event_handler, "svc_rdma_") ||
	    handler_is(id->event_handler, "cma_listen_handler"))
		return RESTRACK_ROLE_NFS_SERVER;
	return 0;
}

/* The server makes all but its cm_ids in its own threads. Nothing remembers that afterwards. */
static u8 nfs_role(const struct rdma_restrack_entry *entry, bool adopted)
{
	if (entry->type == RDMA_RESTRACK_CM_ID)
		return nfs_role_of_handler(rt_cm_id_of(entry));
	if (adopted)
		return 0;
	return current->flags & PF_KTHREAD && !strcmp(current->comm, "nfsd") ?
	       RESTRACK_ROLE_NFS_SERVER : RESTRACK_ROLE_NFS_CLIENT;
}

/* For a kernel consumer that has its final name. */
void rt_consumer_find_role(const struct rdma_restrack_entry *entry, bool adopted,
			   struct rt_creator *creator)
{
	if (!strcmp(creator->name, "nvme_rdma"))
		creator->role = RESTRACK_ROLE_NVME_HOST;
	else if (!strcmp(creator->name, "nvmet_rdma"))
		creator->role = RESTRACK_ROLE_NVME_TARGET;
	else if (!strcmp(creator->name, "rpcrdma"))
		creator->role = nfs_role(entry, adopted);
}
