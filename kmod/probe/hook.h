/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_HOOK_H
#define RT_PROBE_HOOK_H

#include "kernel/compat.h"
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

/**
 * struct rt_hook - a function that the module watches
 * @function: its name
 * @feature: what depends on the hook, in words for the user
 * @need: how much it matters
 * @on_entry: for a plain hook, which can't be missed and works in any context
 * @on_call: for a return probe, saves what @on_return needs. Non-zero skips the return.
 * @on_return: makes it a return probe, which is dearer and can be missed
 * @data_size: bytes that @on_call saves
 * @state: whether it works
 * @address: where a plain hook is armed
 * @probe: the return probe
 * @symbol: the probe's name for the function
 * @missed: how many of the probe's misses have been counted
 *
 * Handlers can't sleep. The hooks' mutex guards @state and what follows it.
 */
struct rt_hook {
	const char *function;
	const char *feature;
	enum rt_hook_need need;
	void (*on_entry)(struct ftrace_regs *regs, unsigned long caller);
	kretprobe_handler_t on_call;
	kretprobe_handler_t on_return;
	size_t data_size;

	enum restrack_hook_state state;
	unsigned long address;
	struct kretprobe probe;
	char symbol[RT_SYMBOL_SIZE];
	unsigned long missed;
};

/**
 * struct rt_hook_group - hooks in one module, armed whenever that module is loaded
 * @module: its name, or NULL if it is built into the kernel
 * @hooks: the hooks
 * @count: how many
 * @node: in the list of groups
 * @ops: shared by the plain hooks, since unregistering one takes several grace periods
 * @tracing: @ops is registered
 *
 * The hooks' mutex guards @node and what follows it.
 */
struct rt_hook_group {
	const char *module;
	struct rt_hook *hooks;
	size_t count;

	struct list_head node;
	struct ftrace_ops ops;
	bool tracing;
};

#define RT_MODULE(option, name) (IS_BUILTIN(option) ? NULL : (name))
#define RT_IB_CORE RT_MODULE(CONFIG_INFINIBAND, "ib_core")
#define RT_IB_UVERBS RT_MODULE(CONFIG_INFINIBAND_USER_ACCESS, "ib_uverbs")
#define RT_RDMA_CM RT_MODULE(CONFIG_INFINIBAND, "rdma_cm")
#define RT_RDMA_RXE RT_MODULE(CONFIG_RDMA_RXE, "rdma_rxe")

#define RT_HOOK_GROUP(module_name, array) \
	{ .module = (module_name), .hooks = (array), .count = ARRAY_SIZE(array) }

#define rt_entry_argument(regs, n) ((void *)ftrace_regs_get_argument(regs, n))
#define rt_call_argument(regs, n) ((void *)regs_get_kernel_argument(regs, n))

int rt_hooks_start(void);
void rt_hooks_stop(void);
int rt_hooks_add(struct rt_hook_group *group);
void rt_hooks_remove(struct rt_hook_group *group);

void rt_hooks_count_misses(void);
int rt_hooks_visit(int (*visit)(const struct rt_hook *hook, void *context), void *context);
void *rt_hooks_pending_data(const struct rt_hook_group *group);

#endif
