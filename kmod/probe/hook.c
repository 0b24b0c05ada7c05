// SPDX-License-Identifier: GPL-2.0
/* Arms and disarms hooks as the modules that they watch come and go. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/hash.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#include "gap.h"
#include "hook.h"

#define for_each_hook(hook, group) \
	for (hook = (group)->hooks; hook < (group)->hooks + (group)->count; hook++)

static unsigned int return_probes = 1024;
module_param(return_probes, uint, 0444);
MODULE_PARM_DESC(return_probes, "Threads that may be inside one hooked function at once (1-65536)");

/* Guards the list of groups, and the state of each group and hook. */
static DEFINE_MUTEX(hooks_mutex);
static LIST_HEAD(groups);

static __always_inline bool is_at(const struct rt_hook *hook, unsigned long site)
{
	return site - hook->address <= RT_MAX_SITE_DISTANCE;
}

/* A slot stays with the first hook that is hit, so that CPUs don't keep writing to it. */
static __always_inline struct rt_hook *hook_at(struct rt_hook_group *group, unsigned long site)
{
	struct rt_hook **slot = &group->by_site[hash_long(site, RT_SITE_BITS)];
	struct rt_hook *first = READ_ONCE(*slot), *hook;

	if (likely(first && is_at(first, site)))
		return first;
	for_each_hook(hook, group) {
		if (!is_at(hook, site))
			continue;
		if (!first)
			WRITE_ONCE(*slot, hook);
		return hook;
	}
	return NULL;
}

/* No handler calls a hooked function, so ftrace's guard against recursion would only cost time. */
static void notrace dispatch(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			     struct ftrace_regs *regs)
{
	struct rt_hook *hook = hook_at(container_of(ops, struct rt_hook_group, ops), ip);

	if (unlikely(!hook))
		return;
	preempt_disable_notrace();
	hook->on_entry(&(struct rt_hit){ regs, parent_ip, hook->context });
	preempt_enable_notrace();
}

/* It follows the data of a hook that isn't direct. */
static struct rt_stay *stay_of(const struct rt_hook *hook, struct kretprobe_instance *instance)
{
	return (void *)instance->data + hook->probe.data_size - sizeof(struct rt_stay);
}

static int on_rationed_call(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_hook *hook = rt_hook_of(instance);

	return !hook || hook->on_call(instance, regs) ||
	       !rt_stay_begin(stay_of(hook, instance), instance);
}

static int on_rationed_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_hook *hook = rt_hook_of(instance);

	if (!hook || !rt_stay_end(stay_of(hook, instance), instance))
		return 0;
	return hook->on_return(instance, regs);
}

static int arm_return(struct rt_hook_group *group, struct rt_hook *hook)
{
	rt_symbol_format(hook->symbol, group->module, hook->function);
	hook->missed = 0;
	rt_ration_init(&hook->ration, return_probes);
	hook->probe = (struct kretprobe){
		.kp.symbol_name = hook->symbol,
		.entry_handler = hook->is_direct ? hook->on_call : on_rationed_call,
		.handler = hook->is_direct ? hook->on_return : on_rationed_return,
		.data_size = ALIGN(hook->data_size, sizeof(long)),
		.maxactive = return_probes,
	};
	if (!hook->is_direct)
		hook->probe.data_size += sizeof(struct rt_stay);
	return register_kretprobe(&hook->probe);
}

static void arm_entries(struct rt_hook_group *group, int errors[RT_MAX_GROUP_SIZE])
{
	struct rt_symbol symbols[RT_MAX_GROUP_SIZE], *symbol = symbols;
	struct rt_hook *hook;
	bool filtered = false;
	int *error, failure;

	for_each_hook(hook, group)
		if (hook->on_entry)
			*symbol++ = (struct rt_symbol){ group->module, hook->function };
	rt_symbols_find(symbols, symbol - symbols);
	memset(group->by_site, 0, sizeof(group->by_site));

	/* PERMANENT, or the ftrace_enabled sysctl would silence the hooks without a trace. */
	group->ops = (struct ftrace_ops){
		.func = dispatch,
		.flags = RT_FTRACE_ARGUMENTS | FTRACE_OPS_FL_PERMANENT,
	};

	symbol = symbols;
	for_each_hook(hook, group) {
		if (!hook->on_entry)
			continue;
		error = &errors[hook - group->hooks];
		*error = symbol->error ?: rt_ftrace_add_function(&group->ops, symbol->address);
		hook->address = *error ? 0 : symbol->address;
		filtered |= !*error;
		symbol++;
	}

	/* With an empty filter, ftrace would hook every function of the kernel. */
	failure = filtered ? register_ftrace_function(&group->ops) : -ENOENT;
	group->tracing = !failure;
	if (!failure)
		return;
	rt_ftrace_free_filter(&group->ops);
	for_each_hook(hook, group)
		if (hook->on_entry && !errors[hook - group->hooks])
			errors[hook - group->hooks] = failure;
}

static int settle_state(struct rt_hook *hook, int error, bool loaded)
{
	bool absent = error == -ENOENT;

	if (!error) {
		WRITE_ONCE(hook->state, RESTRACK_HOOK_STATE_ARMED);
		return 0;
	}
	if (hook->need == RT_HOOK_REQUIRED ||
	    (hook->need == RT_HOOK_REQUIRED_IF_PRESENT && !absent)) {
		hook->state = RESTRACK_HOOK_STATE_MISSING;
		pr_err("can't hook %s (%pe), which is needed for %s\n", hook->function,
		       ERR_PTR(error), hook->feature);
		return error;
	}
	if (absent && (!loaded || hook->need != RT_HOOK_WANTED))
		hook->state = RESTRACK_HOOK_STATE_UNUSED;
	else
		hook->state = RESTRACK_HOOK_STATE_MISSING;
	return 0;
}

/* Unless @loaded says otherwise, a module with none of the functions is taken to be absent. */
static int arm(struct rt_hook_group *group, bool loaded)
{
	int errors[RT_MAX_GROUP_SIZE], error = 0;
	size_t i;

	lockdep_assert_held(&hooks_mutex);

	/* Plain hooks first: they remove records, so they must work before any is added. */
	arm_entries(group, errors);
	for (i = 0; i < group->count; i++) {
		if (group->hooks[i].on_return)
			errors[i] = arm_return(group, &group->hooks[i]);
		loaded |= errors[i] != -ENOENT;
	}
	for (i = 0; i < group->count; i++)
		error = settle_state(&group->hooks[i], errors[i], loaded) ?: error;
	return error;
}

static void count_misses(struct rt_hook *hook)
{
	unsigned long missed;

	lockdep_assert_held(&hooks_mutex);

	if (!hook->on_return || hook->state != RESTRACK_HOOK_STATE_ARMED)
		return;
	missed = READ_ONCE(hook->probe.nmissed) + READ_ONCE(hook->probe.kp.nmissed);
	if (missed > hook->missed) {
		rt_report_gap(missed - hook->missed);
		hook->missed = missed;
	}
}

static void disarm(struct rt_hook_group *group)
{
	struct kretprobe *probes[RT_MAX_GROUP_SIZE];
	struct rt_hook *hook;
	int count = 0;

	lockdep_assert_held(&hooks_mutex);

	for_each_hook(hook, group) {
		count_misses(hook);
		if (hook->on_return && hook->state == RESTRACK_HOOK_STATE_ARMED)
			probes[count++] = &hook->probe;
		WRITE_ONCE(hook->state, RESTRACK_HOOK_STATE_UNUSED);
	}
	rt_pending_forget(probes, count);
	unregister_kretprobes(probes, count);
	for_each_hook(hook, group)
		rt_ration_destroy(&hook->ration);

	if (group->tracing) {
		unregister_ftrace_function(&group->ops);
		rt_ftrace_free_filter(&group->ops);
		group->tracing = false;
	}
}

/* Fails only for want of a required hook, and then leaves nothing armed. May be repeated. */
int rt_hooks_add(struct rt_hook_group *group)
{
	int error = 0;

	if (WARN_ON(group->count > RT_MAX_GROUP_SIZE))
		return -E2BIG;

	mutex_lock(&hooks_mutex);
	if (!group->added) {
		error = arm(group, !group->module);
		group->added = !error;
		if (error)
			disarm(group);
		else
			list_add_tail(&group->node, &groups);
	}
	mutex_unlock(&hooks_mutex);
	return error;
}

/* No handler of the group runs once this has returned. May be repeated. */
void rt_hooks_remove(struct rt_hook_group *group)
{
	mutex_lock(&hooks_mutex);
	if (group->added) {
		list_del(&group->node);
		disarm(group);
		group->added = false;
	}
	mutex_unlock(&hooks_mutex);
}

void rt_hooks_count_misses(void)
{
	struct rt_hook_group *group;
	struct rt_hook *hook;

	mutex_lock(&hooks_mutex);
	list_for_each_entry(group, &groups, node)
		for_each_hook(hook, group)
			count_misses(hook);
	mutex_unlock(&hooks_mutex);
}

int rt_hooks_visit(int (*visit)(const struct rt_hook *hook, void *context), void *context)
{
	struct rt_hook_group *group;
	struct rt_hook *hook;
	int error = 0;

	mutex_lock(&hooks_mutex);
	list_for_each_entry(group, &groups, node)
		for_each_hook(hook, group)
			error = error ?: visit(hook, context);
	mutex_unlock(&hooks_mutex);
	return error;
}

/* Probes die with their module, and an ftrace filter would keep its stale addresses. */
static int follow_module(struct notifier_block *block, unsigned long state, void *data)
{
	const struct module *module = data;
	struct rt_hook_group *group;

	if (state != MODULE_STATE_COMING && state != MODULE_STATE_GOING)
		return NOTIFY_DONE;

	mutex_lock(&hooks_mutex);
	list_for_each_entry(group, &groups, node) {
		if (!group->module || strcmp(group->module, module->name))
			continue;
		disarm(group);
		if (state == MODULE_STATE_COMING)
			arm(group, true);
	}
	mutex_unlock(&hooks_mutex);
	return NOTIFY_OK;
}

static struct notifier_block module_notifier = { .notifier_call = follow_module };

int rt_hooks_start(void)
{
	if (!return_probes || return_probes > SZ_64K) {
		pr_err("return_probes must be from 1 to 65536\n");
		return -EINVAL;
	}
	return register_module_notifier(&module_notifier);
}

void rt_hooks_stop(void)
{
	unregister_module_notifier(&module_notifier);
}
