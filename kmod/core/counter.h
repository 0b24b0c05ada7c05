/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_COUNTER_H
#define RT_CORE_COUNTER_H

#include <linux/hashtable.h>
#include <linux/xarray.h>

#include "members.h"
#include "owner.h"
#include "reading.h"
#include "refusal.h"

/* Only ports below this can count in software. */
#define RT_PORTS 256
#define RT_QP_SHORTCUTS 1024

enum rt_statistic {
	RT_TX_PACKETS,
	RT_RX_PACKETS,
	RT_TX_BYTES,
	RT_RX_BYTES,
	RT_TX_READS,
	RT_RX_READS,
	RT_TX_WRITES,
	RT_RX_WRITES,
	RT_TX_RNR_NAKS,
	RT_RX_RNR_NAKS,
	RT_TX_NAKS,
	RT_RX_NAKS,
	RT_RETRANSMITS,
	RT_COMPLETION_ERRORS,
	RT_STATISTICS,
};

/**
 * struct rt_counter - the traffic of a set of QPs, those that have left included
 * @node: in the hash of automatic counters
 * @rcu: for freeing after readers
 * @id: its number on its device
 * @port: its port
 * @categories: what its QPs have in common, or 0 if it is manual
 * @qp_type: their type, if that is a category
 * @kernel: they are kernel QPs
 * @owner: the process that all its QPs have belonged to, if there is just one
 * @qps: how many it has; it goes with the last
 * @values: by enum rt_statistic; need no lock
 *
 * Changed under the counters' lock, and read under SRCU.
 */
struct rt_counter {
	struct hlist_node node;
	struct rcu_head rcu;
	u32 id;
	u32 port;
	u32 categories;
	u32 qp_type;
	bool kernel;
	struct rt_owner *owner;
	unsigned int qps;
	atomic64_t values[RT_STATISTICS];
};

/**
 * struct rt_binding - a QP's tie to its counter, which its record points to
 * @counter: the counter
 * @rcu: for freeing after readers
 * @driver_state: starts at 0, and is for the hooks that count the QP's packets
 */
struct rt_binding {
	struct rt_counter *counter;
	struct rcu_head rcu;
	u32 driver_state;
};

/**
 * struct rt_counters - a device's counters
 * @lock: "the counters' lock", which guards the rest. To bind a QP, take its owner's first.
 * @by_id: all of them
 * @next_id: where to look for a free id
 * @count: how many
 * @automatic: the automatic ones, by what their QPs have in common
 * @members: the QPs of each
 * @categories: each port's automatic mode, or 0
 * @manual: how many manual counters each port has
 * @shortcuts: a cache of bound QPs, by id modulo its size; read under SRCU for each packet
 */
struct rt_counters {
	spinlock_t lock;	/* see above */
	struct xarray by_id;
	u32 next_id;
	unsigned int count;
	DECLARE_HASHTABLE(automatic, 10);
	struct rt_members members;
	u8 categories[RT_PORTS];
	unsigned int manual[RT_PORTS];
	struct rt_record *shortcuts[RT_QP_SHORTCUTS];
};

void rt_counters_init(struct rt_counters *counters);
bool rt_counters_in_use(const struct rt_counters *counters);
u64 rt_unbound_qps(void);

int rt_counter_join(struct rt_counters *counters, struct rt_record *qp, u32 port,
		    struct rt_counter *counter);
struct rt_reading *rt_counter_read(const struct rt_counter *counter);
void rt_counter_leave(struct rt_counters *counters, struct rt_record *qp);
void rt_counter_follow_port(struct rt_counters *counters, struct rt_record *qp);

static inline struct rt_record **rt_qp_shortcut(struct rt_counters *counters, u32 id)
{
	return &counters->shortcuts[id % RT_QP_SHORTCUTS];
}

static inline struct rt_binding *rt_binding_of(const struct rt_record *qp)
{
	return READ_ONCE(qp->binding);
}

/* Whether rt_counter_follow_port() may have work, so that most QPs needn't take the lock. */
static inline bool rt_counter_may_follow(const struct rt_counters *counters,
					 const struct rt_record *qp)
{
	u64 port;

	return rt_record_peek(qp, RT_QP_PORT, &port) && port < RT_PORTS &&
	       (rt_binding_of(qp) || READ_ONCE(counters->categories[port]));
}

#endif
