// SPDX-License-Identifier: GPL-2.0
/*
 * Does to one device's objects what real adapters do and Soft-RoCE doesn't:
 * raises asynchronous events, and moves a QP to ERR without telling anyone.
 *
 * Each parameter acts when it is written, on the object with that number.
 */

#include <linux/module.h>
#include <rdma/ib_verbs.h>
#include <rdma/restrack.h>

static char *device_name = "rxe0";
module_param_named(device, device_name, charp, 0444);
MODULE_PARM_DESC(device, "The device to act on");

/* Guarded by the lock that the kernel holds around a parameter's write. */
static struct ib_device *chosen;

struct action {
	enum rdma_restrack_type type;
	enum ib_event_type event;
	int (*run)(struct rdma_restrack_entry *res, struct ib_event *event);
};

static int raise_on_qp(struct rdma_restrack_entry *res, struct ib_event *event)
{
	struct ib_qp *qp = container_of(res, struct ib_qp, res);

	if (!qp->event_handler)
		return -EINVAL;
	event->element.qp = qp;
	qp->event_handler(event, qp->qp_context);
	return 0;
}

static int raise_on_srq(struct rdma_restrack_entry *res, struct ib_event *event)
{
	struct ib_srq *srq = container_of(res, struct ib_srq, res);

	if (!srq->event_handler)
		return -EINVAL;
	event->element.srq = srq;
	srq->event_handler(event, srq->srq_context);
	return 0;
}

static int raise_on_cq(struct rdma_restrack_entry *res, struct ib_event *event)
{
	struct ib_cq *cq = container_of(res, struct ib_cq, res);

	if (!cq->event_handler)
		return -EINVAL;
	event->element.cq = cq;
	cq->event_handler(event, cq->cq_context);
	return 0;
}

/* Its peer's next read or write will fail. */
static int revoke_access(struct rdma_restrack_entry *res, struct ib_event *event)
{
	struct ib_qp_attr attr = { .qp_access_flags = 0 };

	return ib_modify_qp(container_of(res, struct ib_qp, res), &attr, IB_QP_ACCESS_FLAGS);
}

/* Straight to the driver, so that the RDMA core doesn't see it. */
static int fail_silently(struct rdma_restrack_entry *res, struct ib_event *event)
{
	struct ib_qp *qp = container_of(res, struct ib_qp, res);
	struct ib_qp_attr attr = { .qp_state = IB_QPS_ERR };

	return qp->device->ops.modify_qp(qp, &attr, IB_QP_STATE, NULL);
}

static int act_on_object(const struct action *action, struct ib_event *event, u32 id)
{
	struct rdma_restrack_entry *res;
	int err;

	res = rdma_restrack_get_byid(event->device, action->type, id);
	if (IS_ERR(res))
		return PTR_ERR(res);

	err = action->run(res, event);
	rdma_restrack_put(res);
	return err;
}

static int act(const char *value, const struct kernel_param *param)
{
	const struct action *action = param->arg;
	struct ib_event event = { .event = action->event };
	int err;
	u32 id;

	err = kstrtou32(value, 0, &id);
	if (err)
		return err;

	event.device = chosen;
	if (!chosen)
		return -ENODEV;
	if (action->run)
		return act_on_object(action, &event, id);
	ib_dispatch_event(&event);
	return 0;
}

static const struct kernel_param_ops action_ops = { .set = act };

#define ACTION(name, ...)					\
	static struct action name##_action = { __VA_ARGS__ };	\
	module_param_cb(name, &action_ops, &name##_action, 0200)

ACTION(qp_fatal, RDMA_RESTRACK_QP, IB_EVENT_QP_FATAL, raise_on_qp);
ACTION(qp_req_err, RDMA_RESTRACK_QP, IB_EVENT_QP_REQ_ERR, raise_on_qp);
ACTION(qp_access_err, RDMA_RESTRACK_QP, IB_EVENT_QP_ACCESS_ERR, raise_on_qp);
ACTION(path_mig_err, RDMA_RESTRACK_QP, IB_EVENT_PATH_MIG_ERR, raise_on_qp);
ACTION(comm_est, RDMA_RESTRACK_QP, IB_EVENT_COMM_EST, raise_on_qp);
ACTION(cq_err, RDMA_RESTRACK_CQ, IB_EVENT_CQ_ERR, raise_on_cq);
ACTION(srq_err, RDMA_RESTRACK_SRQ, IB_EVENT_SRQ_ERR, raise_on_srq);
ACTION(srq_err_on_qp, RDMA_RESTRACK_QP, IB_EVENT_SRQ_ERR, raise_on_qp);
ACTION(silent_err, .type = RDMA_RESTRACK_QP, .run = fail_silently);
ACTION(no_access, .type = RDMA_RESTRACK_QP, .run = revoke_access);
ACTION(device_fatal, .event = IB_EVENT_DEVICE_FATAL);

static void choose(struct ib_device *device)
{
	kernel_param_lock(THIS_MODULE);
	chosen = device;
	kernel_param_unlock(THIS_MODULE);
}

static int events_add(struct ib_device *device)
{
	if (strcmp(dev_name(&device->dev), device_name))
		return -EOPNOTSUPP;
	choose(device);
	return 0;
}

static void events_remove(struct ib_device *device, void *data)
{
	choose(NULL);
}

static struct ib_client events_client = {
	.name = KBUILD_MODNAME,
	.add = events_add,
	.remove = events_remove,
};
module_driver(events_client, ib_register_client, ib_unregister_client);

MODULE_DESCRIPTION("Asynchronous events for restrack's tests");
MODULE_LICENSE("GPL");
