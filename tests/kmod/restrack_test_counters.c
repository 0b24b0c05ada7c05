// SPDX-License-Identifier: GPL-2.0
/*
 * Gives a Soft-RoCE device the operations of one that counts in hardware, so
 * that the RDMA core's own binding runs on real QPs. It counts no traffic:
 * statistic i of counter n always reads (n << 32) + i.
 *
 * It also makes the port's last two statistics optional, from the first time
 * that the port's statistics are read.
 *
 * The operations are never taken back, so the device pins this module.
 */

#include <linux/module.h>
#include <rdma/ib_verbs.h>
#include <rdma/rdma_counter.h>

#define MAX_STATISTICS		32
#define OPTIONAL_STATISTICS	2

static char *device_name = "rxe1";
module_param_named(device, device_name, charp, 0444);
MODULE_PARM_DESC(device, "The device to act on");

static atomic_t last_id;

/* Written only by the client's add, before the wrapper can run. */
static int (*driver_get_hw_stats)(struct ib_device *device, struct rdma_hw_stats *stats, u32 port,
				  int index);

/* Guarded by the lock of the port's statistics. */
static struct rdma_stat_desc descriptions[MAX_STATISTICS];

#ifdef HAVE_COUNTER_OPS_PORT
static int test_bind_qp(struct rdma_counter *counter, struct ib_qp *qp, u32 port)
#else
static int test_bind_qp(struct rdma_counter *counter, struct ib_qp *qp)
#endif
{
	if (!counter->id)
		counter->id = atomic_inc_return(&last_id);
	qp->counter = counter;
	return 0;
}

#ifdef HAVE_COUNTER_OPS_PORT
static int test_unbind_qp(struct ib_qp *qp, u32 port)
#else
static int test_unbind_qp(struct ib_qp *qp)
#endif
{
	qp->counter = NULL;
	return 0;
}

#ifdef HAVE_COUNTER_INIT
/* The core calls this without asking whether the driver has it. */
static void test_init(struct rdma_counter *counter)
{
}
#endif

static int test_dealloc(struct rdma_counter *counter)
{
	return 0;
}

/* The core indexes a counter's statistics and its port's by each other's length. */
static struct rdma_hw_stats *test_alloc_stats(struct rdma_counter *counter)
{
	return counter->device->ops.alloc_hw_port_stats(counter->device, counter->port);
}

static int test_update_stats(struct rdma_counter *counter)
{
	int i;

	for (i = 0; i < counter->stats->num_counters; i++)
		counter->stats->value[i] = ((u64)counter->id << 32) + i;
	return 0;
}

static int test_modify_hw_stat(struct ib_device *device, u32 port, unsigned int index, bool enable)
{
	return 0;
}

/* The core allocated the port's statistics before any client, and shows them nowhere else. */
static int test_get_hw_stats(struct ib_device *device, struct rdma_hw_stats *stats, u32 port,
			     int index)
{
	int count = stats->num_counters;
	int i;

	if (stats->descs != descriptions && !WARN_ON(count > MAX_STATISTICS)) {
		memcpy(descriptions, stats->descs, count * sizeof(*descriptions));
		for (i = count - OPTIONAL_STATISTICS; i < count; i++) {
			descriptions[i].flags |= IB_STAT_FLAG_OPTIONAL;
			set_bit(i, stats->is_disabled);
		}
		stats->descs = descriptions;
	}
	return driver_get_hw_stats(device, stats, port, index);
}

static const struct ib_device_ops counter_ops = {
	.counter_bind_qp = test_bind_qp,
	.counter_unbind_qp = test_unbind_qp,
	.counter_dealloc = test_dealloc,
	.counter_alloc_stats = test_alloc_stats,
	.counter_update_stats = test_update_stats,
	.modify_hw_stat = test_modify_hw_stat,
#ifdef HAVE_COUNTER_INIT
	.counter_init = test_init,
	.size_rdma_counter = sizeof(struct rdma_counter),
#endif
};

static int counters_add(struct ib_device *device)
{
	if (strcmp(dev_name(&device->dev), device_name))
		return -EOPNOTSUPP;

	__module_get(THIS_MODULE);
	ib_set_device_ops(device, &counter_ops);
	driver_get_hw_stats = device->ops.get_hw_stats;
	device->ops.get_hw_stats = test_get_hw_stats;
	return 0;
}

static void counters_remove(struct ib_device *device, void *data)
{
	module_put(THIS_MODULE);
}

static struct ib_client counters_client = {
	.name = KBUILD_MODNAME,
	.add = counters_add,
	.remove = counters_remove,
};

static int __init counters_init(void)
{
	return ib_register_client(&counters_client);
}
module_init(counters_init);

static void __exit counters_exit(void)
{
	ib_unregister_client(&counters_client);
}
module_exit(counters_exit);

MODULE_DESCRIPTION("Hardware counters for restrack's tests");
MODULE_LICENSE("GPL");
