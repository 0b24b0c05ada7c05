/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_FTRACE_H
#define RT_KERNEL_FTRACE_H

/* How a hook is put on a function, and gets its arguments. */

#include <linux/ftrace.h>
#include <linux/ptrace.h>

/* ftrace patches a function this close to its start: after a landing pad, and on arm64 a move. */
#define RT_MAX_SITE_DISTANCE 8

#ifndef RT_HAVE_KERNEL_ARGUMENT
static inline unsigned long regs_get_kernel_argument(struct pt_regs *regs, unsigned int n)
{
	const unsigned long in_registers[] = {
		regs->di, regs->si, regs->dx, regs->cx, regs->r8, regs->r9,
	};

	if (n < ARRAY_SIZE(in_registers))
		return in_registers[n];
	/* The others follow the return address. */
	return regs_get_kernel_stack_nth(regs, n - ARRAY_SIZE(in_registers) + 1);
}
#endif

/* Callbacks first got pt_regs, then a wrapper around them, and then accessors. */
#ifndef RT_HAVE_FTRACE_REGS
#define ftrace_regs pt_regs
#define ftrace_regs_get_argument regs_get_kernel_argument
#elif !defined(ftrace_regs_get_argument) && \
	!(defined(CONFIG_ARM64) && defined(CONFIG_DYNAMIC_FTRACE_WITH_ARGS))
#define ftrace_regs_get_argument(fregs, n) regs_get_kernel_argument(&(fregs)->regs, n)
#endif

/* Where ftrace always saves the arguments, saving every register would only cost time. */
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_ARGS
#define RT_FTRACE_ARGUMENTS 0
#else
#define RT_FTRACE_ARGUMENTS FTRACE_OPS_FL_SAVE_REGS
#endif

/* Older kernels want the very place that they patch, and not just the function. */
static inline int rt_ftrace_add_function(struct ftrace_ops *ops, unsigned long address)
{
	int error = ftrace_set_filter_ip(ops, address, 0, 0);
	unsigned int distance;

	for (distance = 4; IS_ENABLED(CONFIG_ARM64) && error == -EINVAL &&
	     distance <= RT_MAX_SITE_DISTANCE; distance += 4)
		error = ftrace_set_filter_ip(ops, address + distance, 0, 0);
	return error;
}

/* Where that isn't exported, emptying the filter frees it too. */
static inline void rt_ftrace_free_filter(struct ftrace_ops *ops)
{
#ifdef RT_HAVE_FTRACE_FREE_FILTER
	ftrace_free_filter(ops);
#else
	ftrace_set_filter(ops, NULL, 0, 1);
#endif
}

#endif
