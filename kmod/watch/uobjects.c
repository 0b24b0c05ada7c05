// SPDX-License-Identifier: GPL-2.0
/* The hooks on the functions of uverbs that destroy each kind of object. */

#include "objects/kinds.h"
#include "uobjects.h"

static struct rt_hook hooks[RT_MAX_GROUP_SIZE];
static struct rt_hook_group group = { .module = RT_IB_UVERBS, .hooks = hooks };

static void on_free_listed(const struct rt_hit *hit)
{
	const struct ib_uobject *uobject = rt_entry_argument(hit, 0);
	const struct rt_kind *kind = hit->context;

	kind->listed.note_free(uobject->object);
}

int rt_uobjects_start(void)
{
	const struct rt_kind *const *kind;

	rt_for_each_kind(kind)
		if ((*kind)->free_function)
			hooks[group.count++] = (struct rt_hook){
				.function = (*kind)->free_function,
				.feature = (*kind)->free_feature,
				.on_entry = on_free_listed,
				.context = *kind,
			};
	return rt_hooks_add(&group);
}

void rt_uobjects_stop(void)
{
	rt_hooks_remove(&group);
}
