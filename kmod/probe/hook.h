/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_HOOK_H
#define RT_PROBE_HOOK_H

#include "kernel/compat.h"
#include "kernel/ftrace.h"
#include "kernel/modules.h"
#include "kernel/pending.h"
#include "ration.h"
#include "symbol.h"
#include "uapi/restrack.h"

enum rt_hook_need {
	/* Without it, only its feature is lost. */
	RT_HOOK_WANTED,
	/* Without it, the module must not load. */
	RT_HOOK_REQUIRED,
	/* Required on the kernels that have the function. */
	RT_HOOK_REQUIRED_IF_PRESENT,
	/* Wanted on the kernels that have the function. */
	RT_HOOK_WANTED_IF_PRESENT,
};

/* One call of a function that has a plain hook. Private to that call. */
struct rt_hit {
	struct ftrace_regs *regs;
	unsigned long caller;
	const void *context;
};

/**
 * struct rt_hook - a function that the module watches
 * @function: its name
 * @feature: what depends on the hook, in words for the user
 * @need: how much it matters
 * @on_entry: for a plain hook, which can't be missed and works in any context
 * @on_call: for a return probe, saves what @on_return needs. Non-zero skips the return.
 * @on_return: makes it a return probe, which is dearer and can be missed
 * @is_direct: the two are called as they are. Either no caller can stay long in the function, or
 *	they ration the probe themselves, with rt_stay_begin() and rt_stay_end().
 * @data_size: bytes that @on_call saves
 * @context: for handlers that serve several hooks
 * @state: whether it works
 * @address: where a plain hook is armed
 * @probe: the return probe
 * @symbol: the probe's name for the function
 * @ration: shares out its instances; needs no lock
 * @missed: how many of the probe's misses have been counted
 *
 * Handlers can't sleep. The hooks' mutex guards @state and what follows it.
 */
struct rt_hook {
	const char *function;
	const char *feature;
	enum rt_hook_need need;
	void (*on_entry)(const struct rt_hit *hit);
	kretprobe_handler_t on_call;
	kretprobe_handler_t on_return;
	bool is_direct;
	size_t data_size;
	const void *context;

	enum restrack_hook_state state;
	unsigned long address;
	struct kretprobe probe;
	char symbol[RT_SYMBOL_SIZE];
	struct rt_ration ration;
	unsigned long missed;
};

#define RT_SITE_BITS 6

/**
 * struct rt_hook_group - hooks in one module, armed whenever that module is loaded
 * @module: its name, or NULL if it is built into the kernel
 * @hooks: the hooks
 * @count: how many
 * @added: it is in the list of groups
 * @node: in that list
 * @ops: shared by the plain hooks, since unregistering one takes several grace periods
 * @tracing: @ops is registered
 * @by_site: plain hooks that have been hit, by a hash of where
 *
 * The hooks' mutex guards @added to @tracing. Hits fill @by_site with no lock.
 */
struct rt_hook_group {
	const char *module;
	struct rt_hook *hooks;
	size_t count;

	bool added;
	struct list_head node;
	struct ftrace_ops ops;
	bool tracing;
	struct rt_hook *by_site[1 << RT_SITE_BITS];
};

#define RT_MAX_GROUP_SIZE 24

#define RT_HOOK_GROUP(module_name, array) \
	{ .module = (module_name), .hooks = (array), .count = ARRAY_SIZE(array) }

#define rt_entry_number(hit, n) ftrace_regs_get_argument((hit)->regs, n)
#define rt_entry_argument(hit, n) ((void *)rt_entry_number(hit, n))
#define rt_call_argument(regs, n) ((void *)regs_get_kernel_argument(regs, n))

int rt_hooks_start(void);
void rt_hooks_stop(void);
int rt_hooks_add(struct rt_hook_group *group);
void rt_hooks_remove(struct rt_hook_group *group);

void rt_hooks_count_misses(void);
int rt_hooks_visit(int (*visit)(const struct rt_hook *hook, void *context), void *context);

static inline bool rt_hook_is_armed(const struct rt_hook *hook)
{
	return READ_ONCE(hook->state) == RESTRACK_HOOK_STATE_ARMED;
}

/* The hook of a return probe's handler, or NULL if it is being disarmed. */
static inline struct rt_hook *rt_hook_of(struct kretprobe_instance *instance)
{
	struct kretprobe *probe = get_kretprobe(instance);

	return probe ? container_of(probe, struct rt_hook, probe) : NULL;
}

/* A call that may stay long under a return probe. Private to that call. */
struct rt_stay {
	struct rt_ticket ticket;
	struct rt_pending pending;
};

/* For the end of a call's handler. Returns false if its return has to be skipped. */
static __always_inline bool rt_stay_begin(struct rt_stay *stay, struct kretprobe_instance *instance)
{
	struct rt_hook *hook = rt_hook_of(instance);

	if (unlikely(!hook || !rt_hook_is_armed(hook)) ||
	    !rt_ration_take(&hook->ration, &stay->ticket))
		return false;
	rt_pending_add(&stay->pending, instance);
	return true;
}

/* For the start of its return's. Returns false if the probe is being disarmed. */
static __always_inline bool rt_stay_end(struct rt_stay *stay, struct kretprobe_instance *instance)
{
	struct rt_hook *hook = rt_hook_of(instance);

	if (unlikely(!hook))
		return false;
	rt_ration_give_back(&hook->ration, &stay->ticket);
	rt_pending_remove(&stay->pending);
	return true;
}

/* What the @on_call of a direct hook saved, if the current task has a stay in either's function. */
static __always_inline void *rt_pending_data(kretprobe_handler_t one, kretprobe_handler_t other)
{
	struct kretprobe_instance *instance;
	const struct kretprobe *probe;

	if (!in_task())
		return NULL;
	rt_for_each_pending_return(instance) {
		probe = get_kretprobe(instance);
		if (probe && (probe->entry_handler == one || probe->entry_handler == other))
			return instance->data;
	}
	return NULL;
}

#endif
