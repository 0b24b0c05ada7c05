/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_CALLBACK_HOOK_H
#define RT_PROBE_CALLBACK_HOOK_H

#include "hook.h"

bool rt_driver_hook_request(const void *operation, const struct rt_hook *model);
void rt_driver_hooks_arm(void);
void rt_driver_hooks_stop(void);

#endif
