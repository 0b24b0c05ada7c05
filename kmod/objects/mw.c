// SPDX-License-Identifier: GPL-2.0
/* Memory windows. */

#include "arguments.h"
#include "entry.h"
#include "kind.h"

static void describe(struct rt_device *device, const struct ib_uobject *uobject,
		     const struct uverbs_attr_bundle *attrs, struct rt_description *description)
{
	const struct ib_mw *mw = uobject->object;

	/* A work request binds it to an MR, which the core never learns of. */
	description->flags |= RT_RECORD_GOES_FIRST;
	rt_row_set(&description->row, RESTRACK_A_MW_TYPE, mw->type);
	rt_put_parent(description, RT_MW_PDN, rt_entry_of(mw->pd));
}

static void explain_failure(struct rt_failure *failure)
{
	struct ib_uverbs_alloc_mw command;

	if (failure->command.verb != RESTRACK_VERB_ALLOC_MW || !rt_read_command(failure, &command))
		return;
	rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
	rt_ask(failure, RESTRACK_A_MW_TYPE, command.mw_type);
}

const struct rt_kind rt_mw_kind = {
	.kind = RESTRACK_KIND_MW,
	.unlisted = {
		.uverbs_object = UVERBS_OBJECT_MW,
		.create_function = "ib_uverbs_alloc_mw",
		.create_feature = "memory windows being created",
		.describe = describe,
	},
	.free_function = "uverbs_free_mw",
	.free_feature = "memory windows being destroyed",
	.explain_failure = explain_failure,
};
