// SPDX-License-Identifier: GPL-2.0
/*
 * A kernel consumer that uses restrack's API. When it loads, it picks the
 * device with the fewest QPs and makes a named QP there. Its read-only
 * parameters tell the test what the API answered.
 *
 * Unload it before the device that it picked is removed.
 */

#include <linux/module.h>
#include <rdma/ib_verbs.h>
#include <rdma/restrack.h>

#include "restrack_api.h"

#define STOP_VISIT 42

static char *qp_name;
module_param(qp_name, charp, 0444);
MODULE_PARM_DESC(qp_name, "The QP's name, if it is to have one");

static unsigned int user_lqpn;
module_param(user_lqpn, uint, 0444);
MODULE_PARM_DESC(user_lqpn, "A program's QP on the picked device, to try naming too");

static char picked_name[IB_DEVICE_NAME_MAX];
module_param_string(picked, picked_name, sizeof(picked_name), 0444);
MODULE_PARM_DESC(picked, "The device with the fewest QPs");

static long fewest_qps = LONG_MAX;
module_param(fewest_qps, long, 0444);
MODULE_PARM_DESC(fewest_qps, "How many QPs it had");

static unsigned long long mr_bytes;
module_param(mr_bytes, ullong, 0444);
MODULE_PARM_DESC(mr_bytes, "The sum of its MRs' lengths");

static int stopped_with;
module_param(stopped_with, int, 0444);
MODULE_PARM_DESC(stopped_with, "The result of a visit that was stopped at the first MR");

static int stopped_after;
module_param(stopped_after, int, 0444);
MODULE_PARM_DESC(stopped_after, "How many MRs that visit saw");

static int absent_field;
module_param(absent_field, int, 0444);
MODULE_PARM_DESC(absent_field, "The result of reading a field that MRs lack");

static int naming_user_qp;
module_param(naming_user_qp, int, 0444);
MODULE_PARM_DESC(naming_user_qp, "The result of naming user_lqpn");

static char destroy_order[1024];
module_param_string(destroy_order, destroy_order, sizeof(destroy_order), 0444);
MODULE_PARM_DESC(destroy_order, "KIND:ID of each of its objects, in an order of destruction");

static int order_stopped_after;
module_param(order_stopped_after, int, 0444);
MODULE_PARM_DESC(order_stopped_after, "How many objects a stopped visit in that order saw");

/* Used only by init and exit, and by the add calls that init makes. */
static struct ib_device *picked;
static struct ib_pd *pd;
static struct ib_cq *cq;
static struct ib_qp *qp;

static int consider_device(struct ib_device *device)
{
	long qps = restrack_count(device, RESTRACK_KIND_QP);

	if (!pd && qps >= 0 && qps < fewest_qps) {
		fewest_qps = qps;
		picked = device;
	}
	return 0;
}

static struct ib_client api_client = {
	.name = KBUILD_MODNAME,
	.add = consider_device,
};

static int add_length(const struct restrack_object *mr, void *total)
{
	u64 length;
	int err;

	err = restrack_object_number(mr, RESTRACK_A_MRLEN, &length);
	if (!err)
		*(u64 *)total += length;
	return err;
}

static int stop_at_first(const struct restrack_object *mr, void *seen)
{
	u64 value;

	++*(int *)seen;
	absent_field = restrack_object_number(mr, RESTRACK_A_RQPN, &value);
	return STOP_VISIT;
}

static int add_to_order(const struct restrack_object *object, void *unused)
{
	size_t used = strlen(destroy_order);

	scnprintf(destroy_order + used, sizeof(destroy_order) - used, "%u:%u ",
		  restrack_object_kind(object), restrack_object_id(object));
	return 0;
}

static int stop_at_third(const struct restrack_object *object, void *seen)
{
	return ++*(int *)seen == 3 ? STOP_VISIT : 0;
}

static int survey_order(void)
{
	if (restrack_visit_in_destroy_order(picked, stop_at_third, &order_stopped_after) !=
	    STOP_VISIT)
		return -EPROTO;
	return restrack_visit_in_destroy_order(picked, add_to_order, NULL);
}

static int name_user_qp(void)
{
	struct rdma_restrack_entry *res;

	res = rdma_restrack_get_byid(picked, RDMA_RESTRACK_QP, user_lqpn);
	if (IS_ERR(res))
		return PTR_ERR(res);
	naming_user_qp = restrack_qp_set_name(container_of(res, struct ib_qp, res), "stolen");
	rdma_restrack_put(res);
	return 0;
}

static int survey(void)
{
	int err;

	strscpy(picked_name, dev_name(&picked->dev), sizeof(picked_name));
	err = restrack_visit(picked, RESTRACK_KIND_MR, add_length, &mr_bytes);
	if (!err)
		err = survey_order();
	if (err)
		return err;
	stopped_with = restrack_visit(picked, RESTRACK_KIND_MR, stop_at_first, &stopped_after);
	return user_lqpn ? name_user_qp() : 0;
}

static int create_objects(void)
{
	struct ib_qp_init_attr init = {
		.qp_type = IB_QPT_RC,
		.cap = { .max_send_wr = 1, .max_recv_wr = 1, .max_send_sge = 1, .max_recv_sge = 1 },
	};
	int err;

	/* No other consumer in the tests has a global key, or polls directly. */
	pd = ib_alloc_pd(picked, IB_PD_UNSAFE_GLOBAL_RKEY);
	if (IS_ERR(pd))
		return PTR_ERR(pd);

	cq = ib_alloc_cq(picked, NULL, 2, 0, IB_POLL_DIRECT);
	err = PTR_ERR_OR_ZERO(cq);
	if (err)
		goto err_pd;

	init.send_cq = cq;
	init.recv_cq = cq;
	qp = ib_create_qp(pd, &init);
	err = PTR_ERR_OR_ZERO(qp);
	if (err)
		goto err_cq;

	err = qp_name ? restrack_qp_set_name(qp, qp_name) : 0;
	if (err)
		goto err_qp;
	return 0;

err_qp:
	ib_destroy_qp(qp);
err_cq:
	ib_free_cq(cq);
err_pd:
	ib_dealloc_pd(pd);
	return err;
}

static int __init api_init(void)
{
	int err;

	err = ib_register_client(&api_client);
	if (err)
		return err;

	err = picked ? survey() : -ENODEV;
	if (!err)
		err = create_objects();
	if (err)
		ib_unregister_client(&api_client);
	return err;
}
module_init(api_init);

static void __exit api_exit(void)
{
	ib_destroy_qp(qp);
	ib_free_cq(cq);
	ib_dealloc_pd(pd);
	ib_unregister_client(&api_client);
}
module_exit(api_exit);

MODULE_DESCRIPTION("A user of restrack's API, for its tests");
MODULE_LICENSE("GPL");
