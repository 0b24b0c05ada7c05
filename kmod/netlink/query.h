/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_NETLINK_QUERY_H
#define RT_NETLINK_QUERY_H

#include <net/netlink.h>

#include "core/listing.h"

#define RT_QUERY_MAX_ATTR RESTRACK_A_PORT

extern const struct nla_policy rt_query_policy[RT_QUERY_MAX_ATTR + 1];

int rt_query_parse(struct rt_query *query, const struct nlmsghdr *request,
		   struct rt_refusal *refusal);
void rt_query_free(struct rt_query *query);
int rt_parse_link(const struct rt_viewer *viewer, const struct nlattr *name, u32 port,
		  struct rt_device **device, struct rt_refusal *refusal);

#endif
