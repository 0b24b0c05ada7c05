// SPDX-License-Identifier: GPL-2.0
/* From the attributes of a QP, as modify_qp and query_qp have them, to its fields. */

#include "path.h"
#include "pin.h"
#include "qp_attributes.h"

static_assert((int)RESTRACK_QP_TYPE_XRC_TGT == IB_QPT_XRC_TGT);
static_assert((int)RESTRACK_QP_TYPE_DRIVER == IB_QPT_DRIVER);
static_assert((int)RESTRACK_QP_STATE_ERR == IB_QPS_ERR);
static_assert((int)RESTRACK_MIG_STATE_ARMED == IB_MIG_ARMED);

/* Some drivers answer a query without the state, which would otherwise pass for RESET. */
#define NO_STATE (IB_QPS_ERR + 1)

/* What a move to RESET undoes. */
static const u16 path_fields[] = {
	RESTRACK_A_SRC_GID, RESTRACK_A_SGID_INDEX, RESTRACK_A_DST_GID, RESTRACK_A_DLID,
	RESTRACK_A_SL, RESTRACK_A_PKEY_INDEX, RESTRACK_A_MTU, RESTRACK_A_TCLASS,
	RESTRACK_A_TIMEOUT, RESTRACK_A_RETRY_CNT, RESTRACK_A_RNR_RETRY,
	RESTRACK_A_SLID, RESTRACK_A_PORT_MTU, RESTRACK_A_MIN_RNR_TIMER, RESTRACK_A_HOP_LIMIT,
	RESTRACK_A_FLOW_LABEL, RESTRACK_A_MAX_RD_ATOMIC, RESTRACK_A_MAX_DEST_RD_ATOMIC,
	RESTRACK_A_QP_ACCESS,
};

static bool is_rc_or_uc(const struct ib_qp *qp)
{
	return qp->qp_type == IB_QPT_RC || qp->qp_type == IB_QPT_UC;
}

static bool is_connected(const struct ib_qp *qp)
{
	return is_rc_or_uc(qp) || qp->qp_type == IB_QPT_XRC_INI || qp->qp_type == IB_QPT_XRC_TGT;
}

static void set_attributes(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask,
			   struct rt_row *row)
{
	if (qp->port)
		rt_row_set(row, RESTRACK_A_PORT, qp->port);
	if (mask & IB_QP_STATE)
		rt_row_set(row, RESTRACK_A_QP_STATE, attr->qp_state);
	if (mask & IB_QP_DEST_QPN && is_connected(qp))
		rt_row_set(row, RESTRACK_A_RQPN, attr->dest_qp_num);
	if (mask & IB_QP_PATH_MIG_STATE && is_connected(qp))
		rt_row_set(row, RESTRACK_A_PATH_MIG_STATE, attr->path_mig_state);
	if (mask & IB_QP_PKEY_INDEX)
		rt_row_set(row, RESTRACK_A_PKEY_INDEX, attr->pkey_index);
	if (mask & IB_QP_AV)
		rt_path_describe(qp->device, &attr->ah_attr, row);
	if (mask & IB_QP_PATH_MTU && ib_mtu_enum_to_int(attr->path_mtu) > 0)
		rt_row_set(row, RESTRACK_A_MTU, ib_mtu_enum_to_int(attr->path_mtu));
	if (mask & IB_QP_TIMEOUT)
		rt_row_set(row, RESTRACK_A_TIMEOUT, attr->timeout);
	if (mask & IB_QP_RETRY_CNT)
		rt_row_set(row, RESTRACK_A_RETRY_CNT, attr->retry_cnt);
	if (mask & IB_QP_RNR_RETRY)
		rt_row_set(row, RESTRACK_A_RNR_RETRY, attr->rnr_retry);
	if (mask & IB_QP_MIN_RNR_TIMER)
		rt_row_set(row, RESTRACK_A_MIN_RNR_TIMER, attr->min_rnr_timer);
	if (mask & IB_QP_MAX_QP_RD_ATOMIC)
		rt_row_set(row, RESTRACK_A_MAX_RD_ATOMIC, attr->max_rd_atomic);
	if (mask & IB_QP_MAX_DEST_RD_ATOMIC)
		rt_row_set(row, RESTRACK_A_MAX_DEST_RD_ATOMIC, attr->max_dest_rd_atomic);
	if (mask & IB_QP_ACCESS_FLAGS)
		rt_row_set(row, RESTRACK_A_QP_ACCESS, attr->qp_access_flags);
}

void rt_qp_forget_path(struct rt_row *row)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(path_fields); i++)
		rt_row_unset(row, path_fields[i]);
}

/* For a QP that exists already, and so may have a path to forget. */
void rt_qp_change_attributes(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask,
			     struct rt_row *row)
{
	if (mask & IB_QP_STATE && attr->qp_state == IB_QPS_RESET)
		rt_qp_forget_path(row);
	set_attributes(qp, attr, mask, row);
}

void rt_qp_initial_attributes(struct ib_qp *qp, struct rt_row *row)
{
	if (qp->port)
		rt_row_put(row, RT_QP_PORT, qp->port);
	rt_row_put(row, RT_QP_QP_STATE, IB_QPS_RESET);
	if (is_connected(qp)) {
		rt_row_put(row, RT_QP_RQPN, 0);
		rt_row_put(row, RT_QP_PATH_MIG_STATE, IB_MIG_MIGRATED);
	}
}

/* A query returns every attribute. These are the ones that the QP has been given by now. */
static int attributes_given(struct ib_qp *qp, const struct ib_qp_attr *attr)
{
	int mask = IB_QP_PKEY_INDEX;

	if (attr->qp_state == IB_QPS_RESET || !rdma_is_port_valid(qp->device, qp->port) ||
	    !rdma_ib_or_roce(qp->device, qp->port) || qp->qp_type == IB_QPT_RAW_PACKET)
		return 0;
	if (attr->qp_state == IB_QPS_INIT || !is_connected(qp) || !attr->dest_qp_num)
		return mask;
	mask |= IB_QP_AV | IB_QP_PATH_MTU;
	if (qp->qp_type == IB_QPT_RC || qp->qp_type == IB_QPT_XRC_TGT)
		mask |= IB_QP_MIN_RNR_TIMER;
	if (attr->qp_state == IB_QPS_RTR || qp->qp_type == IB_QPT_UC)
		return mask;
	return mask | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY;
}

static __always_inline void set_size(struct rt_row *row, struct rt_place place, u32 size,
				     bool exact)
{
	if (size || exact)
		rt_row_put(row, place, size);
}

/* Unless @exact, a size of 0 may only mean that the driver doesn't tell. */
void rt_qp_set_sizes(const struct ib_qp_cap *sizes, bool exact, struct rt_row *row)
{
	set_size(row, RT_QP_MAX_SEND_WR, sizes->max_send_wr, exact);
	set_size(row, RT_QP_MAX_RECV_WR, sizes->max_recv_wr, exact);
	set_size(row, RT_QP_MAX_SEND_SGE, sizes->max_send_sge, exact);
	set_size(row, RT_QP_MAX_RECV_SGE, sizes->max_recv_sge, exact);
	set_size(row, RT_QP_MAX_INLINE_DATA, sizes->max_inline_data, exact);
}

static int ask_driver(struct rt_device *device, struct ib_qp *qp, struct ib_qp_attr *attr,
		      struct ib_qp_init_attr *init_attr)
{
	struct mutex *gsi_mutex = &to_rt_ib_device(device)->gsi_mutex;
	int error = -ENODEV;

	if (!rt_may_ask_driver(device, RDMA_RESTRACK_QP))
		return -EOPNOTSUPP;
	/* The mask is 0, as in the kernel's own listing: some drivers refuse others. */
	if (rt_pins_protect_drivers || qp->qp_type != IB_QPT_GSI)
		return ib_query_qp(qp, attr, 0, init_attr);

	/* A driver may make it of other QPs, which no pin keeps. It goes only with the device. */
	mutex_lock(gsi_mutex);
	if (!READ_ONCE(device->removing))
		error = ib_query_qp(qp, attr, 0, init_attr);
	mutex_unlock(gsi_mutex);
	return error;
}

/* Asks the driver about a pinned QP, where that is safe. May sleep. */
void rt_qp_query(struct rt_device *device, struct ib_qp *qp, bool with_path, struct rt_row *row)
{
	const struct rt_driver *driver = rt_driver_of(device);
	int mask = IB_QP_DEST_QPN | IB_QP_PATH_MIG_STATE;
	struct ib_qp_init_attr init_attr = {};
	struct ib_qp_attr attr = { .qp_state = NO_STATE };

	if (ask_driver(device, qp, &attr, &init_attr))
		return;

	if (attr.qp_state != NO_STATE)
		mask |= IB_QP_STATE;
	if (attr.qp_state != NO_STATE && with_path) {
		mask |= attributes_given(qp, &attr);
		if (driver->query_mask)
			mask = driver->query_mask(qp, &attr, mask);
	}
	rt_qp_change_attributes(qp, &attr, mask, row);
	if (with_path || !qp->res.user)
		rt_qp_set_sizes(&init_attr.cap, false, row);
	rt_row_set(row, RESTRACK_A_SQ_PSN, attr.sq_psn);
	if (is_rc_or_uc(qp))
		rt_row_set(row, RESTRACK_A_RQ_PSN, attr.rq_psn);
}
