// SPDX-License-Identifier: GPL-2.0
/*
 * Asks the firmware why a QP failed, which it remembers when the ring has been overwritten.
 * No card has confirmed what it answers, so this is off unless the administrator asks for it.
 */

#include <linux/moduleparam.h>
#include <linux/workqueue.h>

#include "causes.h"
#include "firmware.h"
#include "objects/entry.h"
#include "objects/pin.h"
#include "syndrome.h"

/* Places that the headers of older kernels don't name: bits of the capabilities, and bytes. */
#define CAPABILITY_QPC_EXTENSION 0x122
#define CAPABILITY_QP_ERROR_SYNDROME 0x273
#define QUERY_FLAGS 8
#define QUERY_FLAG_EXTENSION 0x80
#define ANSWER_SYNDROME 0x11c
#define ANSWER_SIZE 0x200

static bool mlx5_stored_syndrome;
module_param(mlx5_stored_syndrome, bool, 0444);
MODULE_PARM_DESC(mlx5_stored_syndrome,
		 "Ask mlx5's firmware why a QP failed, if its CQ doesn't say (untested on cards)");

/* Holds a pin on @qp, for which its destruction waits. */
struct question {
	struct work_struct work;
	struct ib_qp *qp;
};

static struct workqueue_struct *questions;

static bool is_capable(const u8 *capabilities, unsigned int bit)
{
	return capabilities[bit / 8] & 0x80 >> bit % 8;
}

static bool firmware_stores_syndromes(struct rt_mlx5 *adapter)
{
	u32 in[MLX5_ST_SZ_DW(query_hca_cap_in)] = {};
	int size = MLX5_ST_SZ_BYTES(query_hca_cap_out);
	void *out = kzalloc(size, GFP_KERNEL);
	const u8 *capabilities;
	bool stores = false;

	MLX5_SET(query_hca_cap_in, in, opcode, MLX5_CMD_OP_QUERY_HCA_CAP);
	MLX5_SET(query_hca_cap_in, in, op_mod, MLX5_CAP_GENERAL << 1 | HCA_CAP_OPMOD_GET_CUR);
	if (out && !(*adapter->firmware.execute)(adapter->firmware.core_device, in, sizeof(in),
						 out, size)) {
		capabilities = MLX5_ADDR_OF(query_hca_cap_out, out, capability);
		stores = is_capable(capabilities, CAPABILITY_QPC_EXTENSION) &&
			 is_capable(capabilities, CAPABILITY_QP_ERROR_SYNDROME);
	}
	kfree(out);
	return stores;
}

void rt_syndrome_prepare(struct rt_mlx5 *adapter, struct ib_device *ibdev)
{
	if (!mlx5_stored_syndrome)
		return;
	adapter->asks_syndromes = adapter->firmware.execute && firmware_stores_syndromes(adapter);
	if (!adapter->asks_syndromes)
		dev_info(&ibdev->dev, KBUILD_MODNAME " can't ask this firmware why a QP failed\n");
}

/*
 * Reports the QP's error if the firmware says that it has one. Returns whether it said that it
 * has none. May sleep, and needs a pin on the device or on one of its objects.
 */
bool rt_syndrome_ask(struct rt_mlx5 *adapter, u32 qpn)
{
	struct rt_error error = { .fatal = true, .found = true, .has_stored_syndrome = true };
	u32 life = rt_causes_life(adapter, qpn), in[MLX5_ST_SZ_DW(query_qp_in)] = {};
	u32 out[ANSWER_SIZE / sizeof(u32)] = {};

	if (!adapter->asks_syndromes || !life)
		return false;
	MLX5_SET(query_qp_in, in, opcode, MLX5_CMD_OP_QUERY_QP);
	MLX5_SET(query_qp_in, in, qpn, qpn);
	((u8 *)in)[QUERY_FLAGS] |= QUERY_FLAG_EXTENSION;
	if ((*adapter->firmware.execute)(adapter->firmware.core_device, in, sizeof(in), out,
					 sizeof(out)))
		return false;
	if (MLX5_GET(query_qp_out, out, qpc.state) != MLX5_QPC_STATE_ERR)
		return MLX5_GET(query_qp_out, out, qpc.state) != MLX5_QPC_STATE_SQER;

	/* Its last two bytes are taken to be those of a completion: the vendor's code, and why. */
	error.stored_syndrome = be32_to_cpup((void *)out + ANSWER_SYNDROME);
	error.cause = rt_mlx5_cause(error.stored_syndrome & U8_MAX);
	error.vendor_err = error.stored_syndrome >> 8 & U8_MAX;
	error.has_vendor_err = error.cause != RESTRACK_CAUSE_UNKNOWN;
	rt_causes_report(adapter, qpn, life, &error);
	return false;
}

static void ask_before_destroy(struct work_struct *work)
{
	struct question *question = container_of(work, struct question, work);
	struct ib_qp *qp = question->qp;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = rt_mlx5_find(qp->device);

	if (adapter && rt_syndrome_ask(adapter, qp->qp_num))
		rt_causes_trust(adapter, qp->qp_num);
	srcu_read_unlock(&rt_srcu, srcu);
	rdma_restrack_put(&qp->res);
	rt_free(question, sizeof(*question));
}

static void queue_question(struct ib_qp *qp)
{
	struct question *question = rt_zalloc(sizeof(*question), RT_GFP_HOOK);

	if (!question || !rdma_restrack_get(&qp->res)) {
		rt_free(question, sizeof(*question));
		return;
	}
	question->qp = qp;
	INIT_WORK(&question->work, ask_before_destroy);
	queue_work(questions, &question->work);
}

/* A hook can't wait for the firmware. But it can pin the QP, and the destroy waits for that. */
static void on_destroy(const struct rt_hit *hit)
{
	struct ib_qp *qp = rt_entry_argument(hit, 0);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = rt_mlx5_find(qp->device);
	struct rt_record *record = NULL;

	if (adapter && adapter->asks_syndromes && qp->real_qp == qp && qp->res.user &&
	    !atomic_read(&qp->usecnt))
		record = rt_table_find(adapter->device, RESTRACK_KIND_QP, qp->res.id, &qp->res);
	if (record && rt_causes_check(adapter, record, true) != RT_NO_ERROR)
		queue_question(qp);
	srcu_read_unlock(&rt_srcu, srcu);
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_destroy_qp_user",
		.feature = "asking mlx5's firmware why a QP failed, before it goes",
		.on_entry = on_destroy,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_CORE, hooks);

int rt_syndrome_start(void)
{
	if (!mlx5_stored_syndrome || !rt_pins_protect_drivers)
		return 0;
	questions = alloc_workqueue(KBUILD_MODNAME "_mlx5", WQ_UNBOUND | WQ_HIGHPRI, 0);
	return questions ? rt_hooks_add(&group) : -ENOMEM;
}

void rt_syndrome_stop(void)
{
	rt_hooks_remove(&group);
	if (questions)
		destroy_workqueue(questions);
}
