// SPDX-License-Identifier: GPL-2.0
/* Protection domains. */

#include "entry.h"
#include "failed_verb.h"
#include "kind.h"
#include "verb_call.h"

static struct ib_device *device_of(const struct rdma_restrack_entry *entry)
{
	return to_object(ib_pd, entry)->device;
}

static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	struct ib_pd *pd = to_object(ib_pd, entry);

	description->flags |= RT_RECORD_CHANGING;
	rt_set_context(description, RT_PD_CTXN, pd->uobject, pd->device);
}

/* A kernel PD gets its keys after it has been added. */
static void read_fresh(struct rdma_restrack_entry *entry, struct rt_row *row)
{
	struct ib_pd *pd = to_object(ib_pd, entry);

	rt_row_put(row, RT_PD_USERS, atomic_read(&pd->usecnt));
	rt_row_put(row, RT_PD_LOCAL_DMA_LKEY, pd->local_dma_lkey);
	if (pd->flags & IB_PD_UNSAFE_GLOBAL_RKEY)
		rt_row_set(row, RESTRACK_A_UNSAFE_GLOBAL_RKEY, pd->unsafe_global_rkey);
}

static void note_free(void *object)
{
	struct ib_pd *pd = object;

	rt_verb_note_object(pd->res.id, atomic_read(&pd->usecnt));
}

static void explain_failure(struct rt_failure *failure)
{
	if (failure->command.verb == RESTRACK_VERB_ALLOC_PD)
		rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_PD, failure->maxima->max_pd);
}

const struct rt_kind rt_pd_kind = {
	.kind = RESTRACK_KIND_PD,
	.listed = {
		.type = RDMA_RESTRACK_PD,
		.entry_offset = offsetof(struct ib_pd, res),
		.device_of = device_of,
		.describe = describe,
		.read_fresh = read_fresh,
		.note_free = note_free,
	},
	.free_function = "uverbs_free_pd",
	.free_feature = "which PD couldn't be freed",
	.explain_failure = explain_failure,
};
