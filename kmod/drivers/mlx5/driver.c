// SPDX-License-Identifier: GPL-2.0
/* NVIDIA's ConnectX and BlueField adapters. docs/drivers.md explains what is done, and why. */

#include "core/memory.h"
#include "dct.h"
#include "devx.h"
#include "drivers/drivers.h"
#include "events.h"
#include "layout.h"
#include "lives.h"
#include "patrol.h"
#include "progress.h"
#include "refusals.h"
#include "rings.h"
#include "syndrome.h"
#include "verbs.h"

#define DEVX_HANDLER(method) "mlx5_ib_handler_MLX5_IB_METHOD_DEVX_" method

enum { DESTROY_QP, DESTROY_CQ, RESIZE_CQ, EVENT };

static struct rt_hook hooks[] = {
	[DESTROY_QP] = {
		.function = "mlx5_ib_destroy_qp",
		.feature = "the causes of errors on mlx5",
		.on_entry = rt_mlx5_on_destroy_qp,
	},
	[DESTROY_CQ] = {
		.function = "mlx5_ib_destroy_cq",
		.feature = "the causes of errors on mlx5",
		.on_entry = rt_mlx5_on_destroy_cq,
	},
	[RESIZE_CQ] = {
		.function = "mlx5_ib_resize_cq",
		.feature = "the causes of errors on mlx5",
		.on_entry = rt_mlx5_on_resize_cq,
	},
	[EVENT] = {
		.function = "rsc_event_notifier",
		.feature = "asynchronous errors of programs' QPs on mlx5",
		.on_entry = rt_mlx5_on_event,
	}, {
		.function = "devx_event_notifier",
		.feature = "errors of DEVX CQs",
		.on_entry = rt_mlx5_on_devx_event,
	}, {
		.function = "devx_obj_cleanup",
		.feature = "DEVX objects being destroyed",
		.on_entry = rt_devx_on_destroy,
	}, {
		.function = DEVX_HANDLER("OBJ_CREATE"),
		.feature = "DEVX objects being created",
		.on_call = rt_devx_on_call,
		.on_return = rt_devx_on_created,
		.data_size = sizeof(struct rt_devx_call),
	}, {
		.function = DEVX_HANDLER("OBJ_MODIFY"),
		.feature = "the state and path of QPs that DEVX modifies",
		.on_call = rt_devx_on_modify,
		.on_return = rt_devx_on_modified,
		.data_size = sizeof(struct rt_devx_call),
	}, {
		.function = "devx_umem_cleanup",
		.feature = "DEVX memory being released",
		.on_entry = rt_devx_on_unpin,
	}, {
		.function = DEVX_HANDLER("UMEM_REG"),
		.feature = "DEVX memory being pinned",
		.on_call = rt_devx_on_call,
		.on_return = rt_devx_on_pinned,
		.data_size = sizeof(struct rt_devx_call),
	},
};

static struct rt_hook core_hooks[] = {
	{
		.function = "mlx5_cmd_check",
		.feature = "why mlx5's firmware refused a verb, and the numbers of DCTs",
		.on_entry = rt_mlx5_on_command_checked,
	}, {
		.function = "cq_err_event_notifier",
		.feature = "telling a CQ's overrun from its other errors on mlx5",
		.on_entry = rt_mlx5_on_cq_error,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_MLX5_IB, hooks);
static struct rt_hook_group core_group = RT_HOOK_GROUP(RT_MLX5_CORE, core_hooks);

static void stop(void)
{
	rt_syndrome_stop();
	rt_hooks_remove(&core_group);
	rt_hooks_remove(&group);
}

static int start(void)
{
	int error = rt_hooks_add(&group) ?: rt_hooks_add(&core_group) ?: rt_syndrome_start();

	if (error)
		stop();
	return error;
}

/* Linking to mlx5_core would make it a dependency, so its export is looked up. */
static void find_firmware(struct rt_mlx5 *adapter, struct ib_device *ibdev)
{
	struct rt_symbol execute = { RT_MLX5_CORE, "mlx5_cmd_exec" };

	rt_symbols_find(&execute, 1);
	adapter->firmware.core_device = rt_mlx5_core_device(ibdev);
	if (adapter->firmware.core_device)
		adapter->firmware.execute = rt_symbol_callable(&execute);
}

static int add_device(struct rt_ib_device *device)
{
	struct rt_mlx5 *adapter = rt_zalloc(sizeof(*adapter), GFP_KERNEL);

	if (!adapter)
		return -ENOMEM;
	adapter->device = &device->core;
	adapter->size = ksize(device->ibdev);
	spin_lock_init(&adapter->lock);
	rt_id_map_init(&adapter->rings);
	xa_init(&adapter->memories);
	rt_id_map_init(&adapter->watches);
	xa_init(&adapter->flushed);
	xa_init(&adapter->dcts);
	find_firmware(adapter, device->ibdev);
	rt_syndrome_prepare(adapter, device->ibdev);
	device->driver_state = adapter;
	return 0;
}

static void free_device(struct rt_ib_device *device)
{
	struct rt_mlx5 *adapter = device->driver_state;

	rt_lives_free(adapter);
	rt_rings_free(adapter);
	xa_destroy(&adapter->dcts);
	rt_free(adapter, sizeof(*adapter));
}

/* Nothing is kept of an object unless the hooks that end it work. */
static void describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	if (rt_hook_is_armed(&hooks[DESTROY_QP]))
		rt_mlx5_describe(device, entry, description,
				 rt_hook_is_armed(&hooks[DESTROY_CQ]) &&
				 rt_hook_is_armed(&hooks[RESIZE_CQ]));
}

static void add_untracked_qp(struct rt_device *device, struct ib_qp *qp)
{
	if (rt_hook_is_armed(&hooks[DESTROY_QP]))
		rt_dct_add(device, qp);
}

/* The events of a raw packet QP name its queues. */
static bool has_logged(const struct ib_qp *qp)
{
	return qp->res.user && qp->qp_type != IB_QPT_RAW_PACKET && rt_hook_is_armed(&hooks[EVENT]);
}

const struct rt_driver rt_mlx5_driver = {
	.id = RDMA_DRIVER_MLX5,
	.start = start,
	.stop = stop,
	.add_device = add_device,
	.free_device = free_device,
	.patrol = rt_mlx5_patrol,
	.has_logged = has_logged,
	.event_cause = rt_mlx5_event_cause,
	.survives_destroy = BIT(RDMA_RESTRACK_QP) | BIT(RDMA_RESTRACK_CQ) | BIT(RDMA_RESTRACK_SRQ),
	.query_ah_is_atomic = true,
	.sees_completion_errors = true,
	.describe = describe,
	.refresh = rt_mlx5_refresh,
	.read_progress = rt_mlx5_read_progress,
	.pinned_per_entry = { .completion = 64, .send = 64, .receive = 16 },
	.qp_stopping = rt_mlx5_qp_stopping,
	.qp_modified = rt_mlx5_qp_modified,
	.is_unnumbered = rt_is_dct,
	.add_untracked_qp = add_untracked_qp,
	.find_untracked_qp = rt_dct_find,
	.is_hidden = rt_devx_is_hidden,
	.name_method = rt_devx_name_method,
	.explain_method = rt_devx_explain_method,
};
