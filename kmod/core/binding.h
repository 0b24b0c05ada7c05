/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_BINDING_H
#define RT_CORE_BINDING_H

#include "viewer.h"

/* A request about one port's counters. @cntn and @lqpn are NULL where it doesn't give them. */
struct rt_binding_request {
	const struct rt_viewer *viewer;
	struct rt_device *device;
	u32 port;
	const u32 *cntn;
	const u32 *lqpn;
	struct rt_refusal refusal;
};

/* These may sleep, and their caller serializes them. A refusal changes nothing. */
int rt_binding_set_mode(struct rt_binding_request *request, u32 categories);
int rt_binding_bind(struct rt_binding_request *request, u32 *cntn);
int rt_binding_unbind(struct rt_binding_request *request);

#endif
