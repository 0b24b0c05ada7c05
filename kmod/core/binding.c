// SPDX-License-Identifier: GPL-2.0
/* Binds QPs to the module's own counters. */

#include "binding.h"
#include "memory.h"
#include "table.h"

static spinlock_t *counters_lock(const struct rt_binding_request *request)
{
	return &request->device->counters.lock;
}

static int change_mode(struct rt_binding_request *request, u32 categories)
{
	struct rt_counters *counters = &request->device->counters;

	lockdep_assert_held(counters_lock(request));

	if (categories & ~(RESTRACK_CATEGORY_TYPE | RESTRACK_CATEGORY_PID))
		return rt_refuse(&request->refusal, -EINVAL,
				 "the categories of auto mode are type and pid");
	if (categories && counters->manual[request->port])
		return rt_refuse(&request->refusal, -EBUSY,
				 "auto mode can't be turned on while manual counters exist: unbind them");
	WRITE_ONCE(counters->categories[request->port], categories);
	return 0;
}

/* QPs that get their port meanwhile follow the new mode by themselves. */
int rt_binding_set_mode(struct rt_binding_request *request, u32 categories)
{
	struct rt_holding *holding;
	unsigned long id, flags;
	struct rt_record *qp;
	u64 port;
	int error;

	spin_lock_irq(counters_lock(request));
	error = change_mode(request, categories);
	spin_unlock_irq(counters_lock(request));
	if (error)
		return error;

	/* Pairs with rt_id_map_insert(): a new QP sees the mode, or is found here. */
	smp_mb();
	rt_for_each_record(qp, id, request->device, RESTRACK_KIND_QP) {
		holding = rt_record_lock(qp, &flags);
		if (!qp->retired && rt_record_get(qp, RESTRACK_A_PORT, &port) &&
		    port == request->port)
			rt_counter_follow_port(&request->device->counters, qp);
		rt_holding_unlock(holding, flags);
		cond_resched();
	}
	return 0;
}

struct rt_record *rt_binding_find_qp(const struct rt_binding_request *request)
{
	struct rt_record *qp = NULL;
	u32 lqpn;

	rt_assert_srcu();

	if (!request->lqpn || *request->lqpn >= RT_FIRST_SPECIAL_QP_ID)
		return NULL;
	lqpn = *request->lqpn;
	if (lqpn <= 1)
		qp = rt_table_load(request->device, RESTRACK_KIND_QP,
				   request->port * RT_FIRST_SPECIAL_QP_ID + lqpn);
	if (!qp)
		qp = rt_table_load(request->device, RESTRACK_KIND_QP, lqpn);
	if (qp && !rt_viewer_sees_owner(request->viewer, &rt_record_owner(qp)->identity))
		return NULL;
	return qp;
}

static struct rt_counter *find_counter(const struct rt_binding_request *request)
{
	struct rt_counter *counter;

	lockdep_assert_held(counters_lock(request));

	if (!request->cntn)
		return NULL;
	counter = xa_load(&request->device->counters.by_id, *request->cntn);
	return counter && rt_viewer_sees_counter(request->viewer, counter) ? counter : NULL;
}

/* @qp and @counter are those that the request names, or NULL. */
static int judge(struct rt_binding_request *request, enum rt_binding_change change,
		 struct rt_record *qp, const struct rt_counter *counter)
{
	struct rt_binding_facts facts = {
		.auto_mode = request->device->counters.categories[request->port],
		.qp.exists = qp,
		.counter.exists = counter,
	};
	u64 port;

	lockdep_assert_held(counters_lock(request));

	if (qp) {
		facts.qp.kernel = !rt_record_owner(qp)->identity.nr;
		facts.qp.port = rt_record_get(qp, RESTRACK_A_PORT, &port) ? port : 0;
		facts.qp.bound = qp->binding;
	}
	if (counter) {
		facts.counter.kernel = counter->kernel;
		facts.counter.port = counter->port;
		facts.counter.has_qp = facts.qp.bound && qp->binding->counter == counter;
	}
	return rt_binding_judge(request, change, &facts);
}

int rt_binding_check(struct rt_binding_request *request, enum rt_binding_change change)
{
	int error;

	spin_lock_irq(counters_lock(request));
	error = judge(request, change, rt_binding_find_qp(request), find_counter(request));
	spin_unlock_irq(counters_lock(request));
	return error;
}

static int bind(struct rt_binding_request *request, struct rt_record *qp, u32 *cntn)
{
	struct rt_counter *counter = find_counter(request);
	int error = judge(request, RT_BIND, qp, counter);

	if (error)
		return error;
	error = rt_counter_join(&request->device->counters, qp, request->port, counter);
	if (error)
		return rt_refuse(&request->refusal, error,
				 error == -ENOMEM ? "no memory for the counter" :
				 "the device has reached its limit of counters (max_counters)");
	*cntn = qp->binding->counter->id;
	return 0;
}

int rt_binding_bind(struct rt_binding_request *request, u32 *cntn)
{
	struct rt_record *qp = rt_binding_find_qp(request);
	struct rt_holding *holding;
	unsigned long flags;
	int error;

	if (!qp) {
		spin_lock_irq(counters_lock(request));
		error = bind(request, NULL, cntn);
		spin_unlock_irq(counters_lock(request));
		return error;
	}
	holding = rt_record_lock(qp, &flags);
	spin_lock(counters_lock(request));
	error = bind(request, qp->retired ? NULL : qp, cntn);
	spin_unlock(counters_lock(request));
	rt_holding_unlock(holding, flags);
	return error;
}

static int unbind(struct rt_binding_request *request)
{
	struct rt_record *qp = rt_binding_find_qp(request);
	int error = judge(request, RT_UNBIND, qp, find_counter(request));

	if (!error && qp)
		rt_counter_leave(&request->device->counters, qp);
	return error;
}

/* One QP at a time, as a counter may have 100,000 and the lock keeps interrupts off. */
int rt_binding_unbind(struct rt_binding_request *request)
{
	struct rt_members *members = &request->device->counters.members;
	bool all = !request->lqpn;
	u32 lqpn = 0;
	int error;

	spin_lock_irq(counters_lock(request));
	error = unbind(request);
	while (!error && all && rt_members_read(members, *request->cntn, lqpn, &lqpn, 1)) {
		request->lqpn = &lqpn;
		error = unbind(request);
		request->lqpn = NULL;
		lqpn++;
		spin_unlock_irq(counters_lock(request));
		cond_resched();
		spin_lock_irq(counters_lock(request));
	}
	spin_unlock_irq(counters_lock(request));
	return error;
}
