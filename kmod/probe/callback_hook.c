// SPDX-License-Identifier: GPL-2.0
/*
 * Hooks on the callbacks of drivers and consumers, whose names are known only once a device or
 * an object points to them. They stay until we unload, and follow their module like any hook.
 */

#include <linux/hash.h>
#include <linux/workqueue.h>

#include "callback_hook.h"
#include "core/memory.h"

#define RECENT_BITS 6

/* Private to its maker, then to the list of requests, and then under callbacks_mutex. */
struct callback {
	struct llist_node request;
	struct list_head node;
	const struct rt_hook *model;
	const char *function;
	const char *module;
	bool grouped;
	char names[RT_SYMBOL_SIZE];
};

/* Callbacks of one module that were armed together, since each group is slow to disarm. */
struct batch {
	struct list_head node;
	struct rt_hook_group group;
	struct rt_hook hooks[];
};

/* Guards both lists. */
static DEFINE_MUTEX(callbacks_mutex);
static LIST_HEAD(callbacks);
static LIST_HEAD(batches);
static LLIST_HEAD(requests);

/* Spares most repeated requests. Needs no lock: a race only lets a repeat through. */
static const void *recent[1 << RECENT_BITS];

static void arm_later(struct work_struct *work)
{
	rt_callback_hooks_arm();
}

static DECLARE_WORK(arm_work, arm_later);

/* Splits "function [module]" in place. */
static void set_names(struct callback *callback, const void *address)
{
	char *rest = callback->names;

	snprintf(callback->names, sizeof(callback->names), "%ps", address);
	callback->function = strsep(&rest, " ");
	strsep(&rest, "[");
	callback->module = strsep(&rest, "] ");
}

/* Works in any context. The name is taken now, while the caller keeps the function loaded. */
bool rt_callback_hook_request(const void *address, const struct rt_hook *model)
{
	struct callback *callback = address ? rt_zalloc(sizeof(*callback), RT_GFP_HOOK) : NULL;

	if (!callback)
		return false;
	callback->model = model;
	set_names(callback, address);
	llist_add(&callback->request, &requests);
	return true;
}

/* For hooks, which can't arm another themselves, and may see one callback again and again. */
void rt_callback_hook_soon(const void *address, const struct rt_hook *model)
{
	const void **slot = &recent[hash_ptr(address, RECENT_BITS)];

	if (READ_ONCE(*slot) != address && rt_callback_hook_request(address, model)) {
		WRITE_ONCE(*slot, address);
		queue_work(system_long_wq, &arm_work);
	}
}

static bool is_known(const struct callback *callback)
{
	const struct callback *known;

	list_for_each_entry(known, &callbacks, node)
		if (!memcmp(known->names, callback->names, sizeof(known->names)))
			return true;
	return false;
}

static bool belongs(const struct callback *callback, const char *module)
{
	return !callback->grouped && !strcmp(callback->module ?: "", module ?: "");
}

static void arm_batch(const char *module)
{
	struct callback *callback;
	struct batch *batch;
	size_t count = 0;

	lockdep_assert_held(&callbacks_mutex);

	list_for_each_entry(callback, &callbacks, node)
		count += belongs(callback, module) && count < RT_MAX_GROUP_SIZE;
	batch = rt_zalloc(struct_size(batch, hooks, count), GFP_KERNEL);
	if (!batch)
		return;

	batch->group.module = module;
	batch->group.hooks = batch->hooks;
	list_for_each_entry(callback, &callbacks, node) {
		if (!belongs(callback, module) || batch->group.count == count)
			continue;
		batch->hooks[batch->group.count] = *callback->model;
		batch->hooks[batch->group.count++].function = callback->function;
		callback->grouped = true;
	}
	list_add(&batch->node, &batches);
	rt_hooks_add(&batch->group);
}

/* Arms those that have been requested, unless they are hooked already. */
void rt_callback_hooks_arm(void)
{
	struct callback *callback, *next;
	struct llist_node *requested;

	mutex_lock(&callbacks_mutex);
	requested = llist_reverse_order(llist_del_all(&requests));
	llist_for_each_entry_safe(callback, next, requested, request) {
		if (is_known(callback))
			rt_free(callback, sizeof(*callback));
		else
			list_add_tail(&callback->node, &callbacks);
	}
	list_for_each_entry(callback, &callbacks, node)
		if (!callback->grouped)
			arm_batch(callback->module);
	mutex_unlock(&callbacks_mutex);
}

/* For when nothing can request one any more. */
void rt_callback_hooks_stop(void)
{
	struct callback *callback, *next_callback;
	struct batch *batch, *next_batch;

	cancel_work_sync(&arm_work);
	list_for_each_entry_safe(batch, next_batch, &batches, node) {
		rt_hooks_remove(&batch->group);
		rt_free(batch, struct_size(batch, hooks, batch->group.count));
	}
	llist_for_each_entry_safe(callback, next_callback, llist_del_all(&requests), request)
		rt_free(callback, sizeof(*callback));
	list_for_each_entry_safe(callback, next_callback, &callbacks, node)
		rt_free(callback, sizeof(*callback));
}
