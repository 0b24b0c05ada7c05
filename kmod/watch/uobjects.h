/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_UOBJECTS_H
#define RT_WATCH_UOBJECTS_H

#include "objects/kind.h"

int rt_uobjects_start(void);
void rt_uobjects_stop(void);
const struct rt_kind *rt_uobjects_kind(u16 uverbs_object);

#endif
