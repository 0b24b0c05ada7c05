// SPDX-License-Identifier: GPL-2.0
/* XRC domains. Each time that a program opens one makes a row, as it must close each. */

#include <rdma/ib_user_ioctl_cmds.h>

#include "arguments.h"
#include "kind.h"

/* A domain has no field but its context, which every unlisted kind is given. */
static void describe(struct rt_device *device, const struct ib_uobject *uobject,
		     const struct uverbs_attr_bundle *attrs, struct rt_description *description)
{
}

static void explain_failure(struct rt_failure *failure)
{
	struct ib_uverbs_open_xrcd command;

	if (failure->command.verb == RESTRACK_VERB_OPEN_XRCD && rt_read_command(failure, &command))
		rt_ask(failure, RESTRACK_A_VERB_FLAGS, command.oflags);
}

const struct rt_kind rt_xrcd_kind = {
	.kind = RESTRACK_KIND_XRCD,
	.unlisted = {
		.uverbs_object = UVERBS_OBJECT_XRCD,
		.create_function = "ib_uverbs_open_xrcd",
		.create_feature = "XRC domains being created",
		.is_parent = true,
		.describe = describe,
	},
	.free_function = "uverbs_free_xrcd",
	.free_feature = "XRC domains being destroyed",
	.explain_failure = explain_failure,
};
