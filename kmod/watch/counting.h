/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_COUNTING_H
#define RT_WATCH_COUNTING_H

#include "core/binding_rules.h"
#include "objects/device.h"

enum restrack_counting rt_counting_of(struct rt_device *device);

/* Changes to counters are made between these two. */
void rt_counting_lock(void);
void rt_counting_unlock(void);
int rt_counting_prepare(struct rt_device *device, struct rt_refusal *refusal);

int rt_counting_check(struct rt_binding_request *request, enum rt_binding_change change);
void rt_counting_tidy(void);

#endif
