// SPDX-License-Identifier: GPL-2.0
/* The lifetime and the size of what the module allocates. */

#include <linux/mm.h>
#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "memory.h"

struct srcu_struct rt_srcu;

static DEFINE_PER_CPU(long, allocated);

int rt_memory_start(void)
{
	return init_srcu_struct(&rt_srcu);
}

/* Waits until all that was handed to call_srcu() is free. */
void rt_memory_drain(void)
{
	u64 before;

	/* Freeing an owner may hand over its cgroup in turn. */
	do {
		before = rt_allocated_bytes();
		srcu_barrier(&rt_srcu);
	} while (rt_allocated_bytes() != before);
}

void rt_memory_stop(void)
{
	WARN_ON(rt_allocated_bytes());
	cleanup_srcu_struct(&rt_srcu);
}

/* For all but records and the leaves of maps, which have caches of their own. */
void *rt_zalloc(size_t size, gfp_t gfp)
{
	void *memory;

	/* kvzalloc() would round the log's pools up to powers of two, or to huge pages. */
	if (size > PAGE_SIZE && gfpflags_allow_blocking(gfp))
		memory = vzalloc(size);
	else
		memory = kzalloc(size, gfp);
	if (memory)
		this_cpu_add(allocated, size);
	return memory;
}

void rt_free(const void *memory, size_t size)
{
	if (memory)
		this_cpu_sub(allocated, size);
	kvfree(memory);
}

u64 rt_allocated_bytes(void)
{
	unsigned int cpu;
	long sum = 0;

	for_each_possible_cpu(cpu)
		sum += READ_ONCE(per_cpu(allocated, cpu));
	return sum;
}
