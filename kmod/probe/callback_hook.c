// SPDX-License-Identifier: GPL-2.0
/*
 * Hooks on the callbacks of drivers and consumers, which are known only once they are shown.
 * They are kept by name until we unload, so they follow their module like any other hook.
 */

#include "callback_hook.h"
#include "core/memory.h"

/* Private to its maker, then to the list of requests, and then under driver_hooks_mutex. */
struct driver_hook {
	struct llist_node request;
	struct list_head node;
	struct rt_hook_group group;
	struct rt_hook hook;
	char names[RT_SYMBOL_SIZE];
};

static DEFINE_MUTEX(driver_hooks_mutex);
static LIST_HEAD(driver_hooks);
static LLIST_HEAD(requests);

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

/* Works in any context. The name is taken now, while the caller keeps the function loaded. */
bool rt_driver_hook_request(const void *operation, const struct rt_hook *model)
{
	struct driver_hook *added = operation ? rt_zalloc(sizeof(*added), RT_GFP_HOOK) : NULL;

	if (!added)
		return false;
	added->hook = *model;
	added->group.hooks = &added->hook;
	added->group.count = 1;
	set_names(added, operation);
	llist_add(&added->request, &requests);
	return true;
}

/* Arms those that have been requested, unless they are hooked already. */
void rt_driver_hooks_arm(void)
{
	struct driver_hook *added, *next;

	mutex_lock(&driver_hooks_mutex);
	llist_for_each_entry_safe(added, next, llist_del_all(&requests), request) {
		if (is_hooked(added) || rt_hooks_add(&added->group))
			rt_free(added, sizeof(*added));
		else
			list_add(&added->node, &driver_hooks);
	}
	mutex_unlock(&driver_hooks_mutex);
}

/* For when nothing can request one any more. */
void rt_driver_hooks_stop(void)
{
	struct driver_hook *known, *next;

	llist_for_each_entry_safe(known, next, llist_del_all(&requests), request)
		rt_free(known, sizeof(*known));
	list_for_each_entry_safe(known, next, &driver_hooks, node) {
		rt_hooks_remove(&known->group);
		list_del(&known->node);
		rt_free(known, sizeof(*known));
	}
}
