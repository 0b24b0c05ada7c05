/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_ASYNC_H
#define RT_OBJECTS_ASYNC_H

#include "kind.h"

void rt_async_on_event(const struct rt_hit *hit);
void rt_async_watch_handler(rt_event_handler handler);

#endif
