// SPDX-License-Identifier: GPL-2.0
/* The rules for binding QPs to counters. */

#include "binding.h"
#include "table.h"

static struct xarray *qp_table(const struct rt_binding_request *request)
{
	return &request->device->tables[RESTRACK_KIND_QP].records;
}

static int refuse(struct rt_binding_request *request, int error, const char *text)
{
	return rt_refuse(&request->refusal, error, text);
}

static int change_mode(struct rt_binding_request *request, u32 categories)
{
	struct rt_counters *counters = &request->device->counters;

	lockdep_assert_held(&qp_table(request)->xa_lock);

	if (categories & ~(RESTRACK_CATEGORY_TYPE | RESTRACK_CATEGORY_PID))
		return refuse(request, -EINVAL, "the categories of auto mode are type and pid");
	if (categories && counters->manual[request->port])
		return refuse(request, -EBUSY,
			      "auto mode can't be turned on while manual counters exist: unbind them");
	counters->categories[request->port] = categories;
	return 0;
}

/* QPs that get their port meanwhile follow the new mode by themselves. */
int rt_binding_set_mode(struct rt_binding_request *request, u32 categories)
{
	struct xarray *table = qp_table(request);
	struct rt_record *qp;
	unsigned long id;
	u64 port;
	int error;

	xa_lock_irq(table);
	error = change_mode(request, categories);
	xa_unlock_irq(table);
	if (error)
		return error;

	xa_for_each(table, id, qp) {
		xa_lock_irq(table);
		if (!qp->retired && rt_record_get(qp, RESTRACK_A_PORT, &port) &&
		    port == request->port)
			rt_counter_follow_port(&request->device->counters, qp);
		xa_unlock_irq(table);
		cond_resched();
	}
	return 0;
}

static struct rt_record *find_qp(struct rt_binding_request *request, u32 lqpn)
{
	u32 id = lqpn > 1 ? lqpn : request->port * RT_FIRST_SPECIAL_QP_ID + lqpn;
	struct rt_record *qp = NULL;

	lockdep_assert_held(&qp_table(request)->xa_lock);

	if (lqpn < RT_FIRST_SPECIAL_QP_ID)
		qp = xa_load(qp_table(request), id) ?: xa_load(qp_table(request), lqpn);
	if (qp && rt_viewer_sees_owner(request->viewer, &rt_record_owner(qp)->identity))
		return qp;
	refuse(request, -ENOENT, "the device has no such QP");
	return NULL;
}

static struct rt_counter *find_counter(struct rt_binding_request *request)
{
	struct rt_counter *counter = xa_load(&request->device->counters.by_id, *request->cntn);

	lockdep_assert_held(&qp_table(request)->xa_lock);

	if (!counter || !rt_viewer_sees_counter(request->viewer, counter))
		refuse(request, -ENOENT, "the device has no such counter");
	else if (counter->port != request->port)
		refuse(request, -EINVAL, "the counter is on another port");
	else
		return counter;
	return NULL;
}

static int bind(struct rt_binding_request *request, u32 *cntn)
{
	struct rt_counters *counters = &request->device->counters;
	struct rt_record *qp = find_qp(request, *request->lqpn);
	struct rt_counter *counter = NULL;
	u64 port;
	int error;

	if (!qp)
		return request->refusal.error;
	if (qp->binding)
		return refuse(request, -EBUSY, "the QP is already bound to a counter");
	if (rt_record_get(qp, RESTRACK_A_PORT, &port) && port != request->port)
		return refuse(request, -EINVAL, "the QP is on another port");

	if (request->cntn) {
		counter = find_counter(request);
		if (!counter)
			return request->refusal.error;
		if (counter->kernel != !rt_record_owner(qp)->identity.nr)
			return refuse(request, -EINVAL,
				      "a kernel QP and a user QP can't share a counter");
	}

	error = rt_counter_join(counters, qp, request->port, counter);
	if (error)
		return refuse(request, error, error == -ENOMEM ? "no memory for the counter" :
			      "the device has reached its limit of counters (max_counters)");
	*cntn = qp->binding->counter->id;
	return 0;
}

static int check_manual_mode(struct rt_binding_request *request)
{
	lockdep_assert_held(&qp_table(request)->xa_lock);

	if (!request->device->counters.categories[request->port])
		return 0;
	return refuse(request, -EINVAL,
		      "QPs can't be bound or unbound by hand in auto mode: turn it off first");
}

int rt_binding_bind(struct rt_binding_request *request, u32 *cntn)
{
	int error;

	if (!request->lqpn)
		return refuse(request, -EINVAL, "the request names no QP");

	xa_lock_irq(qp_table(request));
	error = check_manual_mode(request) ?: bind(request, cntn);
	xa_unlock_irq(qp_table(request));
	return error;
}

static int unbind(struct rt_binding_request *request, u32 lqpn)
{
	struct rt_counter *counter = find_counter(request);
	struct rt_record *qp = counter ? find_qp(request, lqpn) : NULL;

	if (!qp)
		return request->refusal.error;
	if (!qp->binding || qp->binding->counter != counter)
		return refuse(request, -EINVAL, "the QP isn't bound to that counter");
	rt_counter_leave(&request->device->counters, qp);
	return 0;
}

/* One QP at a time, as a counter may have 100,000 and the lock keeps interrupts off. */
int rt_binding_unbind(struct rt_binding_request *request)
{
	struct rt_members *members = &request->device->counters.members;
	u32 lqpn = 0;
	int error;

	if (!request->cntn)
		return refuse(request, -EINVAL, "the request names no counter");

	xa_lock_irq(qp_table(request));
	error = check_manual_mode(request);
	if (!error && request->lqpn)
		error = unbind(request, *request->lqpn);
	else if (!error && !find_counter(request))
		error = request->refusal.error;

	while (!error && !request->lqpn &&
	       rt_members_read(members, *request->cntn, lqpn, &lqpn, 1)) {
		error = unbind(request, lqpn++);
		xa_unlock_irq(qp_table(request));
		cond_resched();
		xa_lock_irq(qp_table(request));
	}
	xa_unlock_irq(qp_table(request));
	return error;
}
