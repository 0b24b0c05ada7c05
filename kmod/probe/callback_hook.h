/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_CALLBACK_HOOK_H
#define RT_PROBE_CALLBACK_HOOK_H

#include "hook.h"

bool rt_callback_hook_request(const void *address, const struct rt_hook *model);
void rt_callback_hook_soon(const void *address, const struct rt_hook *model);
void rt_callback_hooks_arm(void);
void rt_callback_hooks_stop(void);

#endif
