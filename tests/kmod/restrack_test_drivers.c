// SPDX-License-Identifier: GPL-2.0
/*
 * Makes a Soft-RoCE device behave as the source of efa, irdma and bnxt_re says that they do.
 *
 * The operations are never taken back, so the device pins this module.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/string.h>
#include <rdma/ib_verbs.h>
#include <rdma/restrack.h>

#include "stand_ins.h"

static bool srd;
module_param(srd, bool, 0644);
MODULE_PARM_DESC(srd, "New QPs get the driver's own type, as efa's do");

static bool lingers, is_lingering;
module_param(lingers, bool, 0644);
MODULE_PARM_DESC(lingers, "A QP's destruction waits in ERR, as irdma's does, until this is cleared");
module_param(is_lingering, bool, 0444);
MODULE_PARM_DESC(is_lingering, "One is waiting there");

/* Written only by the client, while the test uses no parameter and no wrapper can run. */
static struct ib_device *chosen;
static typeof(chosen->ops) driver;

static int create_qp(struct ib_qp *qp, struct ib_qp_init_attr *attr, struct ib_udata *udata)
{
	int err = driver.create_qp(qp, attr, udata);

	if (!err && udata && READ_ONCE(srd))
		qp->qp_type = IB_QPT_DRIVER;
	return err;
}

static int destroy_qp(struct ib_qp *qp, struct ib_udata *udata)
{
	WRITE_ONCE(is_lingering, READ_ONCE(lingers));
	while (READ_ONCE(lingers))
		msleep(20);
	WRITE_ONCE(is_lingering, false);
	return driver.destroy_qp(qp, udata);
}

/* As irdma answers. */
static int query_qp(struct ib_qp *qp, struct ib_qp_attr *attr, int mask,
		    struct ib_qp_init_attr *init_attr)
{
	int err = driver.query_qp(qp, attr, mask, init_attr);

	if (READ_ONCE(is_lingering) && qp->res.user)
		attr->qp_state = IB_QPS_ERR;
	attr->ah_attr = (struct rdma_ah_attr){};
	attr->timeout = 0;
	attr->min_rnr_timer = 0;
	attr->pkey_index = 0xffff;
	return err;
}

/* Leaves the MR's range 0, as irdma and bnxt_re do. Kernels differ in the later arguments. */
static __maybe_unused struct ib_mr *reg_dmabuf(struct ib_pd *pd, u64 offset, u64 length, u64 iova,
					       int fd, int access)
{
	return driver.get_dma_mr(pd, access);
}

static void make_srd(struct ib_qp *qp, const int *values)
{
	qp->qp_type = IB_QPT_DRIVER;
}

/* The send queue's code, the receive queue's, and how many words of the request precede them. */
static void flush_as_irdma(struct ib_qp *qp, const int *values)
{
	u32 request[8] = { 5, 7 };
	int at = clamp(values[2], 0, 4);

	request[at] = 1 << 16 | values[0];
	request[at + 1] = 1 << 16 | values[1];
	irdma_hw_flush_wqes(NULL, qp + 1, request, true);
}

/* The requester's reason, the responder's, and the QP number that the notice has. */
static void notify_as_bnxt_re(struct ib_qp *qp, const int *values)
{
	u8 notice[16] = { [0] = 0x38, [3] = values[0], [9] = 0xc0, [11] = values[1] };
	__le32 qpn = cpu_to_le32(values[2]);

	memcpy(&notice[4], &qpn, sizeof(qpn));
	bnxt_re_aeq_handler(NULL, notice, (void *)(qp + 1) + 32);
}

/* Takes a QP's number and up to three values, with commas between them. */
static int act(const char *text, const struct kernel_param *param)
{
	void (*action)(struct ib_qp *qp, const int *values) = param->arg;
	struct rdma_restrack_entry *res;
	int numbers[5] = {};

	get_options(text, ARRAY_SIZE(numbers), numbers);
	if (!chosen)
		return -ENODEV;
	res = rdma_restrack_get_byid(chosen, RDMA_RESTRACK_QP, numbers[1]);
	if (IS_ERR(res))
		return PTR_ERR(res);
	action(container_of(res, struct ib_qp, res), &numbers[2]);
	rdma_restrack_put(res);
	return 0;
}

static const struct kernel_param_ops action_ops = { .set = act };

module_param_cb(make_srd, &action_ops, make_srd, 0200);
module_param_cb(irdma_flush, &action_ops, flush_as_irdma, 0200);
module_param_cb(bnxt_re_notice, &action_ops, notify_as_bnxt_re, 0200);

static int set_driver_id(const char *text, const struct kernel_param *param)
{
	return chosen ? kstrtouint(text, 0, &chosen->ops.driver_id) : -ENODEV;
}

module_param_call(driver_id, set_driver_id, NULL, NULL, 0200);

static int drivers_add(struct ib_device *device)
{
	if (strcmp(dev_name(&device->dev), "rxe1"))
		return -EOPNOTSUPP;

	__module_get(THIS_MODULE);
	chosen = device;
	driver = device->ops;
	device->ops.create_qp = create_qp;
	device->ops.query_qp = query_qp;
	device->ops.destroy_qp = destroy_qp;
#ifdef RT_HAVE_DMABUF
	device->ops.reg_user_mr_dmabuf = (void *)reg_dmabuf;
#endif
	return 0;
}

static void drivers_remove(struct ib_device *device, void *data)
{
	chosen = NULL;
	module_put(THIS_MODULE);
}

static struct ib_client drivers_client = {
	.name = KBUILD_MODNAME,
	.add = drivers_add,
	.remove = drivers_remove,
};
module_driver(drivers_client, ib_register_client, ib_unregister_client);

MODULE_DESCRIPTION("Other drivers' habits for restrack's tests");
MODULE_LICENSE("GPL");
