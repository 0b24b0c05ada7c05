// SPDX-License-Identifier: GPL-2.0
/* Counters coming and going with their QPs. What users may ask for is in binding.c. */

#include <linux/moduleparam.h>

#include "counter.h"
#include "memory.h"

static unsigned int max_counters = 65536;
module_param(max_counters, uint, 0644);
MODULE_PARM_DESC(max_counters, "QP counters that one device may have");

static atomic64_t unbound_qps;

void rt_counters_init(struct rt_counters *counters)
{
	spin_lock_init(&counters->lock);
	xa_init_flags(&counters->by_id, XA_FLAGS_ALLOC1 | XA_FLAGS_LOCK_IRQ);
	rt_members_init(&counters->members);
}

/* Whether a QP is bound, or may be at any moment. */
bool rt_counters_in_use(const struct rt_counters *counters)
{
	return READ_ONCE(counters->count) || memchr_inv(counters->categories, 0, RT_PORTS);
}

u64 rt_unbound_qps(void)
{
	return atomic64_read(&unbound_qps);
}

static u32 number_of(const struct rt_record *qp, unsigned int field)
{
	u64 value = 0;

	rt_record_get(qp, field, &value);
	return value;
}

static u32 automatic_key(u32 categories, const struct rt_record *qp)
{
	return categories & RESTRACK_CATEGORY_PID ? rt_record_owner(qp)->id : 0;
}

static struct rt_counter *find_automatic(struct rt_counters *counters, const struct rt_record *qp,
					 u32 port)
{
	u32 categories = counters->categories[port];
	struct rt_counter *counter;

	hash_for_each_possible(counters->automatic, counter, node, automatic_key(categories, qp))
		if (counter->port == port && counter->categories == categories &&
		    (!(categories & RESTRACK_CATEGORY_PID) ||
		     counter->owner == rt_record_owner(qp)) &&
		    (!(categories & RESTRACK_CATEGORY_TYPE) ||
		     counter->qp_type == number_of(qp, RESTRACK_A_QP_TYPE)))
			return counter;
	return NULL;
}

static struct rt_counter *create(struct rt_counters *counters, const struct rt_record *qp, u32 port)
{
	struct rt_counter *counter;
	int error;

	if (counters->count >= READ_ONCE(max_counters))
		return ERR_PTR(-ENOSPC);
	counter = rt_zalloc(sizeof(*counter), RT_GFP_HOOK);
	if (!counter)
		return ERR_PTR(-ENOMEM);

	counter->port = port;
	counter->categories = counters->categories[port];
	counter->qp_type = number_of(qp, RESTRACK_A_QP_TYPE);
	counter->kernel = !rt_record_owner(qp)->identity.nr;
	counter->owner = counter->kernel ? NULL : rt_record_owner(qp);

	xa_lock(&counters->by_id);
	error = __xa_alloc_cyclic(&counters->by_id, &counter->id, counter, xa_limit_32b,
				  &counters->next_id, RT_GFP_HOOK);
	xa_unlock(&counters->by_id);
	if (error < 0) {
		rt_free(counter, sizeof(*counter));
		return ERR_PTR(-ENOMEM);
	}

	WRITE_ONCE(counters->count, counters->count + 1);
	if (counter->categories)
		hash_add(counters->automatic, &counter->node,
			 automatic_key(counter->categories, qp));
	else
		counters->manual[port]++;
	return counter;
}

static void free_counter(struct rcu_head *rcu)
{
	rt_free(container_of(rcu, struct rt_counter, rcu), sizeof(struct rt_counter));
}

static void destroy_if_empty(struct rt_counters *counters, struct rt_counter *counter)
{
	if (counter->qps)
		return;

	if (counter->categories)
		hash_del(&counter->node);
	else
		counters->manual[counter->port]--;
	WRITE_ONCE(counters->count, counters->count - 1);

	xa_lock(&counters->by_id);
	__xa_erase(&counters->by_id, counter->id);
	xa_unlock(&counters->by_id);
	call_srcu(&rt_srcu, &counter->rcu, free_counter);
}

/* Binds an unbound QP, to a new counter if @counter is NULL. Returns -ENOSPC at the limit. */
int rt_counter_join(struct rt_counters *counters, struct rt_record *qp, u32 port,
		    struct rt_counter *counter)
{
	struct rt_binding *binding;

	lockdep_assert_held(&counters->lock);
	lockdep_assert_held(&rt_record_owner(qp)->lock);

	counter = counter ?: create(counters, qp, port);
	if (IS_ERR(counter))
		return PTR_ERR(counter);

	binding = rt_zalloc(sizeof(*binding), RT_GFP_HOOK);
	if (!binding || rt_members_add(&counters->members, counter->id,
				       number_of(qp, RESTRACK_A_LQPN))) {
		rt_free(binding, sizeof(*binding));
		destroy_if_empty(counters, counter);
		return -ENOMEM;
	}

	if (counter->owner != rt_record_owner(qp))
		WRITE_ONCE(counter->owner, NULL);
	counter->qps++;
	binding->counter = counter;
	/* The data path finds the binding with no lock, and must find it whole. */
	smp_store_release(&qp->binding, binding);
	/* Likewise the record. */
	smp_store_release(rt_qp_shortcut(counters, qp->id), qp);
	return 0;
}

static void free_binding(struct rcu_head *rcu)
{
	rt_free(container_of(rcu, struct rt_binding, rcu), sizeof(struct rt_binding));
}

/* Does nothing for a QP that isn't bound. */
void rt_counter_leave(struct rt_counters *counters, struct rt_record *qp)
{
	struct rt_binding *binding = qp->binding;

	lockdep_assert_held(&counters->lock);

	if (!binding)
		return;
	if (*rt_qp_shortcut(counters, qp->id) == qp)
		WRITE_ONCE(*rt_qp_shortcut(counters, qp->id), NULL);
	WRITE_ONCE(qp->binding, NULL);
	rt_members_remove(&counters->members, binding->counter->id, number_of(qp, RESTRACK_A_LQPN));
	binding->counter->qps--;
	destroy_if_empty(counters, binding->counter);
	call_srcu(&rt_srcu, &binding->rcu, free_binding);
}

static void follow_port(struct rt_counters *counters, struct rt_record *qp)
{
	u32 port = number_of(qp, RESTRACK_A_PORT);
	struct rt_counter *counter = qp->binding ? qp->binding->counter : NULL;

	lockdep_assert_held(&counters->lock);

	if (!port || port >= RT_PORTS)
		return;
	if (counter && (counter->port != port || counter->categories != counters->categories[port]))
		rt_counter_leave(counters, qp);

	if (!qp->binding && counters->categories[port] && rt_record_owner(qp)->identity.nr &&
	    rt_counter_join(counters, qp, port, find_automatic(counters, qp, port)))
		atomic64_inc(&unbound_qps);
}

/* For a QP that has been given a port, or whose port has been given a mode. */
void rt_counter_follow_port(struct rt_counters *counters, struct rt_record *qp)
{
	lockdep_assert_held(&rt_record_owner(qp)->lock);

	spin_lock(&counters->lock);
	follow_port(counters, qp);
	spin_unlock(&counters->lock);
}

/* In the order of enum rt_statistic. */
static const char software_names[] =
	"tx_packets\0rx_packets\0tx_bytes\0rx_bytes\0"
	"tx_read_requests\0rx_read_requests\0tx_write_requests\0rx_write_requests\0"
	"tx_rnr_naks\0rx_rnr_naks\0tx_naks\0rx_naks\0retransmits\0completion_errors";

/* Works in any context. Returns NULL when there is no memory. */
struct rt_reading *rt_counter_read(const struct rt_counter *counter)
{
	struct rt_reading *reading = rt_reading_create(counter->id, RT_STATISTICS);
	unsigned int i;

	if (!reading)
		return NULL;
	reading->mixed = !counter->owner;
	reading->names = software_names;
	for (i = 0; i < RT_STATISTICS; i++)
		reading->values[i] = atomic64_read(&counter->values[i]);
	return reading;
}
