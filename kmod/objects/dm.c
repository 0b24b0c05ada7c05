// SPDX-License-Identifier: GPL-2.0
/* Device memory. */

#include <rdma/uverbs_ioctl.h>

#include "arguments.h"
#include "kind.h"

static struct ib_uobject *created(const struct uverbs_attr_bundle *attrs)
{
	struct ib_uobject *uobject = uverbs_attr_get_uobject(attrs, UVERBS_ATTR_ALLOC_DM_HANDLE);

	return IS_ERR(uobject) ? NULL : uobject;
}

static void describe(struct rt_device *device, const struct ib_uobject *uobject,
		     const struct uverbs_attr_bundle *attrs, struct rt_description *description)
{
	const struct ib_dm *dm = uobject->object;

	rt_row_set(&description->row, RESTRACK_A_DMLEN, dm->length);
}

static void explain_failure(struct rt_failure *failure)
{
	if (failure->command.verb == RESTRACK_VERB_ALLOC_DM)
		rt_ask_attr(failure, RESTRACK_A_DMLEN, UVERBS_ATTR_ALLOC_DM_LENGTH);
}

const struct rt_kind rt_dm_kind = {
	.kind = RESTRACK_KIND_DM,
	.unlisted = {
		.uverbs_object = UVERBS_OBJECT_DM,
		.create_function = "ib_uverbs_handler_UVERBS_METHOD_DM_ALLOC",
		.create_feature = "device memory being created",
		.is_parent = true,
		.created = created,
		.describe = describe,
	},
	.free_function = "uverbs_free_dm",
	.free_feature = "device memory being destroyed",
	.explain_failure = explain_failure,
};
