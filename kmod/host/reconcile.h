/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_HOST_RECONCILE_H
#define RT_HOST_RECONCILE_H

#include "client.h"

bool rt_reconcile(struct rt_ib_device *device);

#endif
