/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_HEALTH_H
#define RT_CORE_HEALTH_H

#include <linux/types.h>

void rt_count_misses(unsigned long misses);
void rt_count_repair(void);
u64 rt_misses(void);
u64 rt_repairs(void);

#endif
