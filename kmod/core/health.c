// SPDX-License-Identifier: GPL-2.0
/* How often the tables have gone wrong, and been put right. */

#include <linux/atomic.h>

#include "health.h"

static atomic64_t misses, repairs;

/* Any rise makes the watchdog compare the tables with the kernel's. */
void rt_count_misses(unsigned long count)
{
	atomic64_add(count, &misses);
}

void rt_count_repair(void)
{
	atomic64_inc(&repairs);
}

u64 rt_misses(void)
{
	return atomic64_read(&misses);
}

u64 rt_repairs(void)
{
	return atomic64_read(&repairs);
}
