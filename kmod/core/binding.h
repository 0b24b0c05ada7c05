/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_BINDING_H
#define RT_CORE_BINDING_H

#include "binding_rules.h"

/* These may sleep, and their caller serializes them. A refusal changes nothing. */
int rt_binding_set_mode(struct rt_binding_request *request, u32 categories);
int rt_binding_bind(struct rt_binding_request *request, u32 *cntn);
int rt_binding_unbind(struct rt_binding_request *request);

/* What rt_binding_bind() or rt_binding_unbind() would answer, but for a lack of room. */
int rt_binding_check(struct rt_binding_request *request, enum rt_binding_change change);

/* The QP that the request names, if its viewer may see it. Good while rt_srcu is held. */
struct rt_record *rt_binding_find_qp(const struct rt_binding_request *request);

#endif
