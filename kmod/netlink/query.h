/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_NETLINK_QUERY_H
#define RT_NETLINK_QUERY_H

#include <net/netlink.h>

#include "core/listing.h"

#define RT_QUERY_MAX_ATTR RESTRACK_A_PORT

extern const struct nla_policy rt_query_policy[RT_QUERY_MAX_ATTR + 1];

/* Why a request is refused. @text is a literal, which is all that 6.1's extended ack takes. */
struct rt_refusal {
	int error;
	const char *text;
};

static inline int rt_refuse(struct rt_refusal *refusal, int error, const char *text)
{
	*refusal = (struct rt_refusal){ error, text };
	return error;
}

int rt_query_parse(struct rt_query *query, const struct nlmsghdr *request,
		   struct rt_refusal *refusal);
void rt_query_free(struct rt_query *query);
int rt_parse_device(const struct rt_viewer *viewer, const struct nlattr *name,
		    struct rt_device **device, struct rt_refusal *refusal);

#endif
