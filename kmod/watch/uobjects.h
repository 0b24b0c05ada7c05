/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_UOBJECTS_H
#define RT_WATCH_UOBJECTS_H

#include "objects/kind.h"
#include "objects/verb_call.h"

int rt_uobjects_start(void);
void rt_uobjects_stop(void);
void rt_uobjects_settle(const struct rt_removal *removal, bool failed);
const struct rt_kind *rt_uobjects_kind(u16 uverbs_object);

#endif
