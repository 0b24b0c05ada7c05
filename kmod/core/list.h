/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LIST_H
#define RT_CORE_LIST_H

#include "listing.h"

int rt_listing_resume(struct rt_listing *listing);

#endif
