/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_BINDING_RULES_H
#define RT_CORE_BINDING_RULES_H

#include "viewer.h"

/*
 * A request about one port's counters. @cntn and @lqpn are NULL where it doesn't give them.
 * It belongs to its caller, and needs no lock.
 */
struct rt_binding_request {
	const struct rt_viewer *viewer;
	struct rt_device *device;
	u32 port;
	const u32 *cntn;
	const u32 *lqpn;
	struct rt_refusal refusal;
};

/**
 * struct rt_binding_facts - what the rules need to know about a request, whoever counts
 * @auto_mode: the port is in auto mode
 * @qp: the QP that the request names
 * @qp.exists: there is one, and the caller may see it
 * @qp.kernel: it is the kernel's
 * @qp.port: its port, or 0 if it has none yet
 * @qp.bound: it has a counter
 * @counter: the counter that the request names
 * @counter.exists: there is one, and the caller may see it
 * @counter.kernel: its QPs are the kernel's
 * @counter.port: its port
 * @counter.has_qp: @qp is bound to it
 * @counter.needs_port: it takes only a QP that has a port
 *
 * A copy that belongs to its caller, and needs no lock.
 */
struct rt_binding_facts {
	bool auto_mode;
	struct {
		bool exists;
		bool kernel;
		u32 port;
		bool bound;
	} qp;
	struct {
		bool exists;
		bool kernel;
		u32 port;
		bool has_qp;
		bool needs_port;
	} counter;
};

enum rt_binding_change { RT_BIND, RT_UNBIND };

/* Returns 0 if the rules allow the change, and otherwise sets the request's refusal. */
int rt_binding_judge(struct rt_binding_request *request, enum rt_binding_change change,
		     const struct rt_binding_facts *facts);

#endif
