// SPDX-License-Identifier: GPL-2.0
/* Tells MRs on a GPU's memory from those on the host's, on stacks that have such peers. */

#include "kernel/compat.h"
#include "peer_memory.h"
#include "verb_call.h"

/* Drivers keep the pointer to an MR's umem close behind the ib_mr. */
#define SEARCHED_WORDS 32

/* The core calls it once pinning has failed, so if the verb succeeds, a peer had the memory. */
static void on_offer(const struct rt_hit *hit)
{
	struct rt_verb_call *call = rt_current_verb_call();

	if (call)
		call->is_peer = true;
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_peer_umem_get",
		.feature = "telling GPU memory from the host's",
		.on_entry = on_offer,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_UVERBS, hooks);

int rt_peer_memory_start(void)
{
	return RT_KERNEL_HAS_PEERS ? rt_hooks_add(&group) : 0;
}

void rt_peer_memory_stop(void)
{
	rt_hooks_remove(&group);
}

/* For a pinned MR whose verb wasn't seen. Its umem is known by its device and its length. */
bool rt_mr_is_of_peer(const struct ib_mr *mr)
{
	const struct ib_umem *const *words = (const void *)(mr + 1), *candidate;
	struct ib_umem umem;
	unsigned int i;

	for (i = 0; RT_KERNEL_HAS_PEERS && i < SEARCHED_WORDS; i++)
		if (rt_peek(candidate, words[i]) && virt_addr_valid(candidate) &&
		    rt_umem_device(candidate) == mr->device && rt_peek(umem, *candidate) &&
		    umem.length == mr->length)
			return rt_umem_is_peer(&umem);
	return false;
}
