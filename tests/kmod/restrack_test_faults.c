// SPDX-License-Identifier: GPL-2.0
/*
 * Makes one device's driver misbehave, as Soft-RoCE never does by itself: it
 * fails destroys, or takes as long over a modify as the test likes.
 *
 * This replaces the device's ops, and nothing fences their callers. Unload it
 * only while the device is idle.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <rdma/ib_verbs.h>

static char *device_name = "rxe0";
module_param_named(device, device_name, charp, 0444);
MODULE_PARM_DESC(device, "The device to act on");

static bool fail_destroy;
module_param(fail_destroy, bool, 0644);
MODULE_PARM_DESC(fail_destroy, "Fail programs' destroys of PDs, CQs, SRQs, QPs, AHs and MWs");

static unsigned int hold_lqpn;
module_param(hold_lqpn, uint, 0644);
MODULE_PARM_DESC(hold_lqpn, "A modify of this QP sleeps until the parameter changes");

static bool holding;
module_param(holding, bool, 0444);
MODULE_PARM_DESC(holding, "Whether a modify is being held");

/* The driver's own ops. Written only by the client's add, before any wrapper can run. */
static const struct ib_device_ops *driver;

static int faulty_dealloc_pd(struct ib_pd *pd, struct ib_udata *udata)
{
	return udata && READ_ONCE(fail_destroy) ? -EIO : driver->dealloc_pd(pd, udata);
}

static int faulty_destroy_cq(struct ib_cq *cq, struct ib_udata *udata)
{
	return udata && READ_ONCE(fail_destroy) ? -EIO : driver->destroy_cq(cq, udata);
}

static int faulty_destroy_srq(struct ib_srq *srq, struct ib_udata *udata)
{
	return udata && READ_ONCE(fail_destroy) ? -EIO : driver->destroy_srq(srq, udata);
}

static int faulty_destroy_qp(struct ib_qp *qp, struct ib_udata *udata)
{
	return udata && READ_ONCE(fail_destroy) ? -EIO : driver->destroy_qp(qp, udata);
}

static int faulty_destroy_ah(struct ib_ah *ah, u32 flags)
{
	return ah->uobject && READ_ONCE(fail_destroy) ? -EIO : driver->destroy_ah(ah, flags);
}

static int faulty_dealloc_mw(struct ib_mw *mw)
{
	return READ_ONCE(fail_destroy) ? -EIO : driver->dealloc_mw(mw);
}

static int slow_modify_qp(struct ib_qp *qp, struct ib_qp_attr *attr, int mask,
			  struct ib_udata *udata)
{
	if (qp->qp_num == READ_ONCE(hold_lqpn)) {
		WRITE_ONCE(holding, true);
		while (qp->qp_num == READ_ONCE(hold_lqpn))
			msleep(20);
		WRITE_ONCE(holding, false);
	}
	return driver->modify_qp(qp, attr, mask, udata);
}

static int faults_add(struct ib_device *device)
{
	if (strcmp(dev_name(&device->dev), device_name))
		return -EOPNOTSUPP;

	driver = kmemdup(&device->ops, sizeof(*driver), GFP_KERNEL);
	if (!driver)
		return -ENOMEM;

	device->ops.dealloc_pd = faulty_dealloc_pd;
	device->ops.destroy_cq = faulty_destroy_cq;
	device->ops.destroy_srq = faulty_destroy_srq;
	device->ops.destroy_qp = faulty_destroy_qp;
	device->ops.destroy_ah = faulty_destroy_ah;
	device->ops.dealloc_mw = faulty_dealloc_mw;
	device->ops.modify_qp = slow_modify_qp;
	return 0;
}

static void faults_remove(struct ib_device *device, void *data)
{
	device->ops.dealloc_pd = driver->dealloc_pd;
	device->ops.destroy_cq = driver->destroy_cq;
	device->ops.destroy_srq = driver->destroy_srq;
	device->ops.destroy_qp = driver->destroy_qp;
	device->ops.destroy_ah = driver->destroy_ah;
	device->ops.dealloc_mw = driver->dealloc_mw;
	device->ops.modify_qp = driver->modify_qp;
	kfree(driver);
}

static struct ib_client faults_client = {
	.name = KBUILD_MODNAME,
	.add = faults_add,
	.remove = faults_remove,
};

static int __init faults_init(void)
{
	return ib_register_client(&faults_client);
}
module_init(faults_init);

static void __exit faults_exit(void)
{
	ib_unregister_client(&faults_client);
}
module_exit(faults_exit);

MODULE_DESCRIPTION("Driver faults for restrack's tests");
MODULE_LICENSE("GPL");
