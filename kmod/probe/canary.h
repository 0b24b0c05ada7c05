/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_CANARY_H
#define RT_PROBE_CANARY_H

#include <linux/types.h>

int rt_canary_start(void);
void rt_canary_stop(void);
bool rt_probes_check(void);

#endif
