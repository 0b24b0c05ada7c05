// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "family.h"
#include "kernel/compat.h"
#include "query.h"

/* The commands check privilege themselves, since GENL_ADMIN_PERM refuses without a text. */
static const struct genl_ops operations[] = {
	{
		.cmd = RESTRACK_CMD_STATUS_GET,
		.doit = rt_status_get,
	}, {
		.cmd = RESTRACK_CMD_ROW_GET,
		.start = rt_rows_start,
		.dumpit = rt_rows_dump,
		.done = rt_rows_done,
		.policy = rt_query_policy,
		.maxattr = RT_QUERY_MAX_ATTR,
	}, {
		.cmd = RESTRACK_CMD_COUNTER_MODE_SET,
		.doit = rt_counter_mode_set,
		.policy = rt_counter_mode_policy,
		.maxattr = ARRAY_SIZE(rt_counter_mode_policy) - 1,
	}, {
		.cmd = RESTRACK_CMD_COUNTER_BIND,
		.doit = rt_counter_bind,
		.policy = rt_counter_binding_policy,
		.maxattr = ARRAY_SIZE(rt_counter_binding_policy) - 1,
	}, {
		.cmd = RESTRACK_CMD_COUNTER_UNBIND,
		.doit = rt_counter_unbind,
		.policy = rt_counter_binding_policy,
		.maxattr = ARRAY_SIZE(rt_counter_binding_policy) - 1,
	},
};

static const struct genl_multicast_group groups[] = {
	{ .name = RESTRACK_MCGRP_EVENTS, RT_GROUP_FOR_ADMIN },
};

/* An open dump holds a reference to .module, which is what makes rmmod refuse. */
struct genl_family rt_family __ro_after_init = {
	.name = RESTRACK_FAMILY_NAME,
	.version = RESTRACK_FAMILY_VERSION,
	.module = THIS_MODULE,
	.netnsok = true,
	.parallel_ops = true,
	.ops = operations,
	.n_ops = ARRAY_SIZE(operations),
	.mcgrps = groups,
	.n_mcgrps = ARRAY_SIZE(groups),
};

int rt_family_start(void)
{
	return genl_register_family(&rt_family);
}

void rt_family_stop(void)
{
	genl_unregister_family(&rt_family);
}
