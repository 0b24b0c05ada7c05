// SPDX-License-Identifier: GPL-2.0
/*
 * Hooks on drivers' operations, whose names are known only once a device shows them.
 * They are kept by name until we unload, so they follow their driver like any other hook.
 */

#include "core/memory.h"
#include "driver_hook.h"

/* Guarded by driver_hooks_mutex. */
struct driver_hook {
	struct list_head node;
	struct rt_hook_group group;
	struct rt_hook hook;
	char names[RT_SYMBOL_SIZE];
};

static DEFINE_MUTEX(driver_hooks_mutex);
static LIST_HEAD(driver_hooks);

/* Splits "function [module]" in place. */
static void set_names(struct driver_hook *added, const void *operation)
{
	char *rest = added->names;

	snprintf(added->names, sizeof(added->names), "%ps", operation);
	added->hook.function = strsep(&rest, " ");
	strsep(&rest, "[");
	added->group.module = strsep(&rest, "] ");
}

static bool is_hooked(const struct driver_hook *added)
{
	const struct driver_hook *known;

	list_for_each_entry(known, &driver_hooks, node)
		if (!memcmp(known->names, added->names, sizeof(known->names)))
			return true;
	return false;
}

/* Does nothing if the driver lacks the operation, or if it is hooked already. */
void rt_driver_hook_add(const void *operation, const struct rt_hook *model)
{
	struct driver_hook *added = operation ? rt_zalloc(sizeof(*added), GFP_KERNEL) : NULL;

	if (!added)
		return;
	added->hook = *model;
	added->group.hooks = &added->hook;
	added->group.count = 1;
	set_names(added, operation);

	mutex_lock(&driver_hooks_mutex);
	if (is_hooked(added) || rt_hooks_add(&added->group))
		rt_free(added, sizeof(*added));
	else
		list_add(&added->node, &driver_hooks);
	mutex_unlock(&driver_hooks_mutex);
}

/* For when no more devices can be added. */
void rt_driver_hooks_stop(void)
{
	struct driver_hook *known, *next;

	list_for_each_entry_safe(known, next, &driver_hooks, node) {
		rt_hooks_remove(&known->group);
		list_del(&known->node);
		rt_free(known, sizeof(*known));
	}
}
