// SPDX-License-Identifier: GPL-2.0
/*
 * A kernel consumer for an InfiniBand port with no connection manager. As it loads, it sends to
 * a QP that doesn't exist, and leaves what it saw in its parameters.
 */

#include <linux/delay.h>
#include <linux/module.h>
#include <rdma/ib_verbs.h>

#define PORT 1
#define NOBODY 0x7654

static unsigned int lqpn, status, vendor_err;
module_param(lqpn, uint, 0444);
module_param(status, uint, 0444);
module_param(vendor_err, uint, 0444);

static int connect_to_nobody(struct ib_qp *qp)
{
	struct ib_qp_attr attr = {
		.qp_state = IB_QPS_INIT,
		.port_num = PORT,
		.path_mtu = IB_MTU_1024,
		.dest_qp_num = NOBODY,
		.timeout = 8,
		.retry_cnt = 1,
		.ah_attr = { .type = RDMA_AH_ATTR_TYPE_IB, .port_num = PORT, .ib.dlid = 1 },
	};
	int err;

	err = ib_modify_qp(qp, &attr,
			   IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_ACCESS_FLAGS);
	attr.qp_state = IB_QPS_RTR;
	err = err ?: ib_modify_qp(qp, &attr,
				  IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN |
				  IB_QP_RQ_PSN | IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER);
	attr.qp_state = IB_QPS_RTS;
	return err ?: ib_modify_qp(qp, &attr,
				   IB_QP_STATE | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY |
				   IB_QP_SQ_PSN | IB_QP_MAX_QP_RD_ATOMIC);
}

static void send_and_poll(struct ib_qp *qp)
{
	struct ib_send_wr send = { .opcode = IB_WR_SEND, .send_flags = IB_SEND_SIGNALED };
	struct ib_wc completion = {};
	int tries;

	if (connect_to_nobody(qp) || ib_post_send(qp, &send, NULL))
		return;
	for (tries = 0; tries < 500 && !ib_poll_cq(qp->send_cq, 1, &completion); tries++)
		msleep(20);
	lqpn = qp->qp_num;
	status = completion.status;
	vendor_err = completion.vendor_err;
}

static void use_new_qp(struct ib_pd *pd, struct ib_cq *cq)
{
	struct ib_qp_init_attr attr = {
		.send_cq = cq,
		.recv_cq = cq,
		.cap = { .max_send_wr = 4, .max_recv_wr = 4, .max_send_sge = 1, .max_recv_sge = 1 },
		.qp_type = IB_QPT_RC,
	};
	struct ib_qp *qp = ib_create_qp(pd, &attr);

	if (IS_ERR(qp))
		return;
	send_and_poll(qp);
	ib_destroy_qp(qp);
}

static int consumer_add(struct ib_device *device)
{
	struct ib_pd *pd = ib_alloc_pd(device, 0);
	struct ib_cq *cq;

	if (IS_ERR(pd))
		return PTR_ERR(pd);
	cq = ib_alloc_cq(device, NULL, 8, 0, IB_POLL_DIRECT);
	if (!IS_ERR(cq)) {
		use_new_qp(pd, cq);
		ib_free_cq(cq);
	}
	ib_dealloc_pd(pd);
	return 0;
}

static struct ib_client consumer_client = {
	.name = KBUILD_MODNAME,
	.add = consumer_add,
};
module_driver(consumer_client, ib_register_client, ib_unregister_client);

MODULE_DESCRIPTION("A kernel consumer whose send fails, for restrack's tests");
MODULE_LICENSE("GPL");
