/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_NETLINK_FAMILY_H
#define RT_NETLINK_FAMILY_H

#include <net/genetlink.h>

#include "uapi/restrack.h"

extern struct genl_family rt_family;

int rt_family_start(void);
void rt_family_stop(void);

/* The commands, each in a file of its own. */
int rt_status_get(struct sk_buff *request, struct genl_info *info);
int rt_rows_start(struct netlink_callback *callback);
int rt_rows_dump(struct sk_buff *reply, struct netlink_callback *callback);
int rt_rows_done(struct netlink_callback *callback);
int rt_counter_mode_set(struct sk_buff *request, struct genl_info *info);
int rt_counter_bind(struct sk_buff *request, struct genl_info *info);
int rt_counter_unbind(struct sk_buff *request, struct genl_info *info);

extern const struct nla_policy rt_counter_mode_policy[RESTRACK_A_AUTO + 1];
extern const struct nla_policy rt_counter_binding_policy[RESTRACK_A_CNTN + 1];

bool rt_notifies_in(const struct net *net);
int rt_notify_start(void);
void rt_notify_stop(void);

#endif
