/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_DEVX_H
#define RT_DRIVERS_MLX5_DEVX_H

#include "state.h"

/* What the hooks on DEVX's handlers keep until they return. Private to the call. */
struct rt_devx_call {
	const struct uverbs_attr_bundle *attrs;
	bool explains_error;
};

bool rt_devx_is_hidden(const struct ib_uobject *uobject);

/* The hook on creation must follow that on destruction, without which nothing is recorded. */
void rt_devx_on_destroy(const struct rt_hit *hit);
int rt_devx_on_call(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_devx_on_created(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_devx_on_modify(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_devx_on_modified(struct kretprobe_instance *instance, struct pt_regs *regs);
void rt_devx_on_unpin(const struct rt_hit *hit);
int rt_devx_on_pinned(struct kretprobe_instance *instance, struct pt_regs *regs);

#endif
