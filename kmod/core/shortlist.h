/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_SHORTLIST_H
#define RT_CORE_SHORTLIST_H

#include "listing.h"

void rt_shortlist_make(struct rt_listing *listing, struct rt_device *device);
void rt_shortlist_reset(struct rt_shortlist *shortlist);

#endif
