/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_LAST_COUNTER_H
#define RT_WATCH_LAST_COUNTER_H

#include <rdma/ib_verbs.h>

#include "core/reading.h"
#include "core/record.h"

/* Hands over what is known of the counter that this dying QP has left, or returns NULL. */
struct rt_reading *rt_last_counter_take(const struct rt_record *qp);

void rt_last_counter_hook_driver(struct ib_device *ibdev);
void rt_last_counter_stop(void);

#endif
