// SPDX-License-Identifier: GPL-2.0
/*
 * Catches a hardware counter's last values for its QP's destroy event. The RDMA core unbinds a
 * dying QP, reads the counter if no other QP has it, and only then deletes the QP's entry.
 * Hooks can't ask the firmware, so any earlier QP gets just the counter's number.
 */

#include <rdma/ib_verbs.h>
#include <rdma/rdma_counter.h>

#include "last_counter.h"
#include "objects/kinds.h"
#include "probe/callback_hook.h"

/* Newer kernels pass the port before "force". */
#define FORCE_ARGUMENT \
	(__same_type(&rdma_counter_unbind_qp, (int (*)(struct ib_qp *, bool))NULL) ? 1 : 2)

/**
 * struct departure - a QP between leaving its counter and losing its record
 * @node: in departures, the newest first
 * @qp: its record, to compare and never to follow
 * @born: tells that record from a later one at its address
 * @task: who destroys it, to compare
 * @counter: the counter, to compare
 * @reading: what is known of the counter so far
 *
 * Guarded by departures_lock.
 */
struct departure {
	struct list_head node;
	const struct rt_record *qp;
	u64 born;
	const struct task_struct *task;
	const struct rdma_counter *counter;
	struct rt_reading *reading;
};

static DEFINE_SPINLOCK(departures_lock);
static LIST_HEAD(departures);

static struct departure *find_by_qp(const struct rt_record *qp)
{
	struct departure *departure;

	lockdep_assert_held(&departures_lock);

	list_for_each_entry(departure, &departures, node)
		if (departure->qp == qp && departure->born == qp->born)
			return departure;
	return NULL;
}

struct rt_reading *rt_last_counter_take(const struct rt_record *qp)
{
	struct departure *departure;
	struct rt_reading *reading;
	unsigned long flags;

	/* Needs no lock: the destroying task itself added the one that matters. */
	if (list_empty(&departures))
		return NULL;

	spin_lock_irqsave(&departures_lock, flags);
	departure = find_by_qp(qp);
	if (departure)
		list_del(&departure->node);
	spin_unlock_irqrestore(&departures_lock, flags);
	if (!departure)
		return NULL;

	reading = departure->reading;
	rt_free(departure, sizeof(*departure));
	return reading;
}

static void note_departure(const struct rt_record *qp, const struct rdma_counter *counter)
{
	struct departure *departure = rt_zalloc(sizeof(*departure), RT_GFP_HOOK);
	unsigned long flags;

	/* An earlier destroy of this QP may have failed after it had left another counter. */
	rt_reading_put(rt_last_counter_take(qp));
	if (!departure)
		return;
	*departure = (struct departure){
		.qp = qp,
		.born = qp->born,
		.task = current,
		.counter = counter,
		.reading = rt_reading_create(counter->id, 0),
	};
	spin_lock_irqsave(&departures_lock, flags);
	list_add(&departure->node, &departures);
	spin_unlock_irqrestore(&departures_lock, flags);
}

/* Only a destroy unbinds by force. */
static void on_unbind(const struct rt_hit *hit)
{
	struct ib_qp *qp = rt_entry_argument(hit, 0);
	const struct rdma_counter *counter = READ_ONCE(qp->counter);
	struct rt_device *device;
	struct rt_record *record;
	int srcu;

	if (!counter || !(u8)rt_entry_number(hit, FORCE_ARGUMENT))
		return;
	srcu = srcu_read_lock(&rt_srcu);
	record = rt_object_record(&qp->res, &device);
	if (record)
		note_departure(record, counter);
	srcu_read_unlock(&rt_srcu, srcu);
}

static const char *keep_names(const struct rdma_hw_stats *stats, size_t size)
{
	char *names = rt_zalloc(size, RT_GFP_HOOK);
	const char *kept;
	size_t used = 0;
	int i;

	if (!names)
		return NULL;
	for (i = 0; i < stats->num_counters; i++)
		if (!rt_statistic_is_off(stats, i))
			used += strscpy(names + used, rt_statistic_name(stats, i), size - used) + 1;
	kept = rt_reading_keep_names(names, size);
	rt_free(names, size);
	return kept;
}

/* Nobody else can change the statistics, since the counter has no user left. */
static struct rt_reading *read_counter(const struct rdma_counter *counter)
{
	const struct rdma_hw_stats *stats = counter->stats;
	struct rt_reading *reading;
	size_t names_size = 0;
	const char *names;
	u32 count = 0;
	int i;

	for (i = 0; i < stats->num_counters; i++) {
		if (rt_statistic_is_off(stats, i))
			continue;
		names_size += strlen(rt_statistic_name(stats, i)) + 1;
		count++;
	}
	names = count ? keep_names(stats, names_size) : NULL;
	reading = names ? rt_reading_create(counter->id, count) : NULL;
	if (!reading)
		return NULL;

	reading->names = names;
	for (i = 0, count = 0; i < stats->num_counters; i++)
		if (!rt_statistic_is_off(stats, i))
			reading->values[count++] = stats->value[i];
	return reading;
}

/* Skips all but the last reading of a counter, made as it is released. */
static int on_update(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct rdma_counter *counter = rt_call_argument(regs, 0);

	*(const struct rdma_counter **)instance->data = counter;
	return kref_read(&counter->kref) || list_empty(&departures);
}

/* After a failed query the values are stale, so the event gets none. */
static int on_updated(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct rdma_counter *counter = *(const struct rdma_counter **)instance->data;
	struct rt_reading *reading = (int)regs_return_value(regs) ? NULL : read_counter(counter);
	struct departure *departure;
	unsigned long flags;

	if (!reading)
		return 0;
	spin_lock_irqsave(&departures_lock, flags);
	list_for_each_entry(departure, &departures, node) {
		if (departure->task == current && departure->counter == counter) {
			swap(departure->reading, reading);
			break;
		}
	}
	spin_unlock_irqrestore(&departures_lock, flags);
	rt_reading_put(reading);
	return 0;
}

static struct rt_hook hooks[] = {
	{
		.function = "rdma_counter_unbind_qp",
		.feature = "the counters of destroyed QPs",
		.on_entry = on_unbind,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_CORE, hooks);

/* Each QP's destruction passes the hook, so it waits for a device that counts in hardware. */
void rt_last_counter_hook_driver(struct ib_device *ibdev)
{
	static const struct rt_hook update = {
		.feature = "the last values of counters in hardware",
		.on_call = on_update,
		.on_return = on_updated,
		.data_size = sizeof(void *),
	};

	if (rt_callback_hook_request(ibdev->ops.counter_update_stats, &update))
		rt_hooks_add(&group);
}

/* For when the other hooks have gone. */
void rt_last_counter_stop(void)
{
	struct departure *departure, *next;

	rt_hooks_remove(&group);
	list_for_each_entry_safe(departure, next, &departures, node) {
		rt_reading_put(departure->reading);
		rt_free(departure, sizeof(*departure));
	}
}
