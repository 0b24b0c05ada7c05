/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_HARDWARE_BINDING_H
#define RT_WATCH_HARDWARE_BINDING_H

#include "core/binding_rules.h"

/* Like rt_binding_check(), for a device whose counters the RDMA core binds. May sleep. */
int rt_hardware_binding_check(struct rt_binding_request *request, enum rt_binding_change change);

#endif
