// SPDX-License-Identifier: GPL-2.0
/* The lifetime and the size of what the module allocates. */

#include <linux/atomic.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "memory.h"

struct srcu_struct rt_srcu;

static atomic_long_t allocated;

int rt_memory_start(void)
{
	return init_srcu_struct(&rt_srcu);
}

/* Waits until all that was handed to call_srcu() is free. */
void rt_memory_drain(void)
{
	long before;

	/* Freeing an owner may hand over its cgroup in turn. */
	do {
		before = atomic_long_read(&allocated);
		srcu_barrier(&rt_srcu);
	} while (atomic_long_read(&allocated) != before);
}

void rt_memory_stop(void)
{
	WARN_ON(atomic_long_read(&allocated));
	cleanup_srcu_struct(&rt_srcu);
}

/* For all but records, which are too hot for a shared counter and are counted by their tables. */
void *rt_zalloc(size_t size, gfp_t gfp)
{
	void *memory;

	/* kvzalloc() would round the log's pools up to powers of two, or to huge pages. */
	if (size > PAGE_SIZE && gfpflags_allow_blocking(gfp))
		memory = vzalloc(size);
	else
		memory = kzalloc(size, gfp);
	if (memory)
		atomic_long_add(size, &allocated);
	return memory;
}

void rt_free(const void *memory, size_t size)
{
	if (memory)
		atomic_long_sub(size, &allocated);
	kvfree(memory);
}

u64 rt_allocated_bytes(void)
{
	return atomic_long_read(&allocated);
}
