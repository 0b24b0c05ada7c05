/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_MEMORY_H
#define RT_CORE_MEMORY_H

#include <linux/gfp.h>
#include <linux/overflow.h>
#include <linux/srcu.h>

/* Hooks can't sleep, and a failure is repaired later, so it is not worth a warning. */
#define RT_GFP_HOOK (GFP_ATOMIC | __GFP_NOWARN)

/* Held by all who follow a pointer to a device, record, owner or cgroup, hooks included. */
extern struct srcu_struct rt_srcu;

#define rt_assert_srcu() lockdep_assert(srcu_read_lock_held(&rt_srcu))

int rt_memory_start(void);
void rt_memory_drain(void);
void rt_memory_stop(void);

void *rt_zalloc(size_t size, gfp_t gfp);
void rt_free(const void *memory, size_t size);
u64 rt_allocated_bytes(void);

#endif
