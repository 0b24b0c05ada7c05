/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_MODIFY_QP_H
#define RT_WATCH_MODIFY_QP_H

#include "probe/hook.h"

/* The arguments of _ib_modify_qp(). Private to the call. */
struct rt_modification {
	struct ib_qp *qp;
	const struct ib_qp_attr *attr;
	int mask;
	bool explains_error;
};

int rt_on_modify_qp(struct kretprobe_instance *instance, struct pt_regs *regs);
int rt_on_modified_qp(struct kretprobe_instance *instance, struct pt_regs *regs);

#endif
