/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_COMPAT_H
#define RT_KERNEL_COMPAT_H

/* What differs between kernels. Each shim tests for the feature, never for a version. */

#include <linux/ftrace.h>
#include <linux/kprobes.h>
#include <linux/rethook.h>
#include <net/genetlink.h>
#include <rdma/restrack.h>

#if !defined(CONFIG_KRETPROBES) || !defined(CONFIG_DYNAMIC_FTRACE_WITH_REGS)
#error "restrack needs CONFIG_KRETPROBES and CONFIG_DYNAMIC_FTRACE_WITH_REGS"
#endif

/* Where ftrace always saves the arguments, saving every register would only cost time. */
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_ARGS
#define RT_FTRACE_ARGUMENTS 0
#else
#define RT_FTRACE_ARGUMENTS FTRACE_OPS_FL_SAVE_REGS
#endif

/* Before ftrace_regs had accessors, it was a wrapper around pt_regs. */
#ifndef ftrace_regs_get_argument
#define ftrace_regs_get_argument(fregs, n) regs_get_kernel_argument(&(fregs)->regs, n)
#endif

/* A task's pending return probes are rethooks on architectures that have been converted. */
#ifdef CONFIG_KRETPROBE_ON_RETHOOK
#define rt_for_each_pending_return(instance) \
	llist_for_each_entry(instance, current->rethooks.first, node.llist)
#else
#define rt_for_each_pending_return(instance) \
	llist_for_each_entry(instance, current->kretprobe_instances.first, llist)
#endif

/* A kernel with this mark lists and counts drivers' types of QP on request only. */
#ifdef RESTRACK_DD
#define RT_KERNEL_HIDES_DRIVER_QPS true
#else
#define RT_KERNEL_HIDES_DRIVER_QPS false
#endif

/* Multicast groups used the flag of commands before they had their own. */
#ifndef GENL_MCAST_CAP_NET_ADMIN
#define GENL_MCAST_CAP_NET_ADMIN GENL_UNS_ADMIN_PERM
#endif

#endif
