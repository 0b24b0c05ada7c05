// SPDX-License-Identifier: GPL-2.0
/* The rules for binding a QP to a counter by hand, be it the module's counter or a device's. */

#include "binding_rules.h"

static int refuse(struct rt_binding_request *request, int error, const char *text)
{
	return rt_refuse(&request->refusal, error, text);
}

static int check_qp(struct rt_binding_request *request, const struct rt_binding_facts *facts)
{
	return facts->qp.exists ? 0 : refuse(request, -ENOENT, "the device has no such QP");
}

static int check_counter(struct rt_binding_request *request, const struct rt_binding_facts *facts)
{
	if (!facts->counter.exists)
		return refuse(request, -ENOENT, "the device has no such counter");
	if (facts->counter.port != request->port)
		return refuse(request, -EINVAL, "the counter is on another port");
	return 0;
}

static int judge_bind(struct rt_binding_request *request, const struct rt_binding_facts *facts)
{
	if (check_qp(request, facts))
		return request->refusal.error;
	if (facts->qp.bound)
		return refuse(request, -EBUSY, "the QP is already bound to a counter");
	if (facts->qp.port && facts->qp.port != request->port)
		return refuse(request, -EINVAL, "the QP is on another port");
	if (!request->cntn)
		return 0;

	if (check_counter(request, facts))
		return request->refusal.error;
	if (facts->counter.kernel != facts->qp.kernel)
		return refuse(request, -EINVAL, "a kernel QP and a user QP can't share a counter");
	if (facts->counter.needs_port && !facts->qp.port)
		return refuse(request, -EINVAL, "the QP has no port yet");
	return 0;
}

static int judge_unbind(struct rt_binding_request *request, const struct rt_binding_facts *facts)
{
	if (check_counter(request, facts))
		return request->refusal.error;
	if (!request->lqpn)
		return 0;

	if (check_qp(request, facts))
		return request->refusal.error;
	if (!facts->counter.has_qp)
		return refuse(request, -EINVAL, "the QP isn't bound to that counter");
	return 0;
}

int rt_binding_judge(struct rt_binding_request *request, enum rt_binding_change change,
		     const struct rt_binding_facts *facts)
{
	if (change == RT_BIND && !request->lqpn)
		return refuse(request, -EINVAL, "the request names no QP");
	if (change == RT_UNBIND && !request->cntn)
		return refuse(request, -EINVAL, "the request names no counter");
	if (facts->auto_mode)
		return refuse(request, -EINVAL,
			      "QPs can't be bound or unbound by hand in auto mode: turn it off first");
	return change == RT_BIND ? judge_bind(request, facts) : judge_unbind(request, facts);
}
