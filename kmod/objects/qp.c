// SPDX-License-Identifier: GPL-2.0
/* A QP's fields: from its creation, from each modification and from its driver. */

#include <rdma/ib_cache.h>

#include "core/table.h"
#include "object.h"
#include "qp.h"
#include "watch/async.h"
#include "watch/lifecycle.h"

static_assert((int)RESTRACK_QP_TYPE_XRC_TGT == IB_QPT_XRC_TGT);
static_assert((int)RESTRACK_QP_TYPE_DRIVER == IB_QPT_DRIVER);
static_assert((int)RESTRACK_QP_STATE_ERR == IB_QPS_ERR);
static_assert((int)RESTRACK_MIG_STATE_ARMED == IB_MIG_ARMED);

/* Older Soft-iWARP answers a query without the state, which would otherwise pass for RESET. */
#define NO_STATE (IB_QPS_ERR + 1)

static const struct ib_qp_attr when_new = {
	.qp_state = IB_QPS_RESET,
	.path_mig_state = IB_MIG_MIGRATED,
};

/* What a move to RESET undoes. */
static const u16 path_fields[] = {
	RESTRACK_A_SRC_GID, RESTRACK_A_SGID_INDEX, RESTRACK_A_DST_GID, RESTRACK_A_DLID,
	RESTRACK_A_SL, RESTRACK_A_PKEY_INDEX, RESTRACK_A_MTU, RESTRACK_A_TCLASS,
	RESTRACK_A_TIMEOUT, RESTRACK_A_RETRY_CNT, RESTRACK_A_RNR_RETRY,
};

static bool has_rqpn(const struct ib_qp *qp)
{
	return qp->qp_type == IB_QPT_RC || qp->qp_type == IB_QPT_UC;
}

static bool is_connected(const struct ib_qp *qp)
{
	return has_rqpn(qp) || qp->qp_type == IB_QPT_XRC_INI || qp->qp_type == IB_QPT_XRC_TGT;
}

static void set_path(struct ib_qp *qp, const struct rdma_ah_attr *path, struct rt_row *row)
{
	const struct ib_global_route *route = rdma_ah_read_grh(path);
	u32 port = rdma_ah_get_port_num(path);
	union ib_gid source;

	if (!rdma_is_port_valid(qp->device, port))
		return;
	rt_row_set(row, RESTRACK_A_SL, rdma_ah_get_sl(path));
	if (rdma_protocol_ib(qp->device, port))
		rt_row_set(row, RESTRACK_A_DLID, rdma_ah_get_dlid(path));
	if (!(rdma_ah_get_ah_flags(path) & IB_AH_GRH))
		return;

	rt_row_set_address(row, RESTRACK_A_DST_GID, &route->dgid, sizeof(route->dgid));
	rt_row_set(row, RESTRACK_A_SGID_INDEX, route->sgid_index);
	rt_row_set(row, RESTRACK_A_TCLASS, route->traffic_class);
	if (!rdma_query_gid(qp->device, port, route->sgid_index, &source))
		rt_row_set_address(row, RESTRACK_A_SRC_GID, &source, sizeof(source));
}

static void set_attributes(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask,
			   struct rt_row *row)
{
	size_t i;

	if (qp->port)
		rt_row_set(row, RESTRACK_A_PORT, qp->port);
	if (mask & IB_QP_STATE)
		rt_row_set(row, RESTRACK_A_QP_STATE, attr->qp_state);
	if (mask & IB_QP_STATE && attr->qp_state == IB_QPS_RESET && attr != &when_new)
		for (i = 0; i < ARRAY_SIZE(path_fields); i++)
			rt_row_unset(row, path_fields[i]);
	if (mask & IB_QP_DEST_QPN && has_rqpn(qp))
		rt_row_set(row, RESTRACK_A_RQPN, attr->dest_qp_num);
	if (mask & IB_QP_PATH_MIG_STATE && is_connected(qp))
		rt_row_set(row, RESTRACK_A_PATH_MIG_STATE, attr->path_mig_state);
	if (mask & IB_QP_PKEY_INDEX)
		rt_row_set(row, RESTRACK_A_PKEY_INDEX, attr->pkey_index);
	if (mask & IB_QP_AV)
		set_path(qp, &attr->ah_attr, row);
	if (mask & IB_QP_PATH_MTU && ib_mtu_enum_to_int(attr->path_mtu) > 0)
		rt_row_set(row, RESTRACK_A_MTU, ib_mtu_enum_to_int(attr->path_mtu));
	if (mask & IB_QP_TIMEOUT)
		rt_row_set(row, RESTRACK_A_TIMEOUT, attr->timeout);
	if (mask & IB_QP_RETRY_CNT)
		rt_row_set(row, RESTRACK_A_RETRY_CNT, attr->retry_cnt);
	if (mask & IB_QP_RNR_RETRY)
		rt_row_set(row, RESTRACK_A_RNR_RETRY, attr->rnr_retry);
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
	if (attr->qp_state == IB_QPS_RTR || qp->qp_type == IB_QPT_UC)
		return mask;
	return mask | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY;
}

/* Asks the driver about a pinned QP, where that is safe. May sleep. */
void rt_qp_query(struct ib_qp *qp, bool with_path, struct rt_row *row)
{
	int mask = IB_QP_DEST_QPN | IB_QP_PATH_MIG_STATE;
	struct ib_qp_init_attr init_attr = {};
	struct ib_qp_attr attr = { .qp_state = NO_STATE };

	/* The mask is 0, as in the kernel's own listing: some drivers refuse others. */
	if (!rt_pins_protect_drivers() || ib_query_qp(qp, &attr, 0, &init_attr))
		return;

	if (attr.qp_state != NO_STATE)
		mask |= IB_QP_STATE | (with_path ? attributes_given(qp, &attr) : 0);
	set_attributes(qp, &attr, mask, row);
	rt_row_set(row, RESTRACK_A_SQ_PSN, attr.sq_psn);
	if (has_rqpn(qp))
		rt_row_set(row, RESTRACK_A_RQ_PSN, attr.rq_psn);
}

/* rdma_cm signs the QPs that it makes for others, but the PD is always the consumer's own. */
static void name_consumer(struct rt_device *device, struct ib_qp *qp,
			  struct rt_description *description)
{
	struct rt_record *pd;

	if (qp->res.user || !qp->pd || strcmp(description->creator.name, "rdma_cm"))
		return;
	if (!(description->flags & RT_RECORD_ADOPTED)) {
		description->creator.name = qp->pd->res.kern_name ?: description->creator.name;
		return;
	}

	/* The PD of an adopted QP may be going (see rt_peek()), but its record is safe. */
	pd = rt_table_find(device, RESTRACK_KIND_PD, rt_row_get(&description->row, RESTRACK_A_PDN),
			   &qp->pd->res);
	if (pd && !rt_record_owner(pd)->identity.nr)
		description->creator.name = rt_record_owner(pd)->identity.name;
}

void rt_qp_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		    struct rt_description *description)
{
	struct ib_qp *qp = to_object(ib_qp, entry);
	struct rt_row *row = &description->row;

	if (rt_pins_protect_drivers())
		description->flags |= RT_RECORD_CHANGING;
	if (qp->qp_type >= IB_QPT_DRIVER)
		description->flags |= RT_RECORD_INTERNAL;

	rt_row_set(row, RESTRACK_A_LQPN, qp->qp_num);
	rt_row_set(row, RESTRACK_A_QP_TYPE, min_t(u32, qp->qp_type, IB_QPT_DRIVER));
	rt_set_parent(row, RESTRACK_A_PDN, rt_entry_of(qp->pd));
	rt_set_parent(row, RESTRACK_A_SEND_CQN, rt_entry_of(qp->send_cq));
	rt_set_parent(row, RESTRACK_A_RECV_CQN, rt_entry_of(qp->recv_cq));
	rt_set_parent(row, RESTRACK_A_SRQN, rt_entry_of(qp->srq));
	name_consumer(device, qp, description);
	if (!entry->user)
		rt_async_watch_handler(qp->event_handler);

	if (description->flags & RT_RECORD_ADOPTED) {
		set_attributes(qp, &when_new, 0, row);
		rt_qp_query(qp, true, row);
	} else {
		set_attributes(qp, &when_new, IB_QP_STATE | IB_QP_DEST_QPN | IB_QP_PATH_MIG_STATE,
			       row);
	}
}

/*
 * This and the two below need rt_srcu. A move to ERR that the owner asks for is no error, and
 * others can see it before the call returns. Returns whether it has explained that in advance.
 */
bool rt_qp_modifying(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask)
{
	struct rt_device *device;
	struct rt_record *record;

	if (!(mask & IB_QP_STATE) || attr->qp_state != IB_QPS_ERR)
		return false;
	record = rt_object_record(&qp->res, &device);
	return record && !xchg(&record->error_explained, true);
}

/* Takes that explanation back. */
void rt_qp_not_modified(struct ib_qp *qp)
{
	struct rt_device *device;
	struct rt_record *record = rt_object_record(&qp->res, &device);

	if (record)
		WRITE_ONCE(record->error_explained, false);
}

void rt_qp_modified(struct ib_qp *qp, const struct ib_qp_attr *attr, int mask)
{
	struct rt_device *device;
	struct rt_record *record = rt_object_record(&qp->res, &device);
	struct rt_binding *binding = record ? rt_binding_of(record) : NULL;
	struct rt_row change;

	if (!record)
		return;
	if (binding && mask & IB_QP_SQ_PSN)
		WRITE_ONCE(binding->next_psn, RT_PSN_UNKNOWN);
	rt_row_init(&change, RESTRACK_KIND_QP);
	set_attributes(qp, attr, mask, &change);
	rt_table_change(device, record, &change, NULL);
}
