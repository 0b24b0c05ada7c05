// SPDX-License-Identifier: GPL-2.0
/*
 * Broadcom's NetXtreme. Its firmware tells the driver why each QP failed. The driver squeezes
 * some sixty reasons into three events, or on older kernels raises none, so we read the notice.
 */

#include "drivers/drivers.h"
#include "objects/entry.h"
#include "objects/error.h"

#define TYPE_MASK 0x3f
#define TYPE_QP_EVENT 0x38
#define EVENT_QP_ERROR 0xc0

/* The firmware's own format, which the driver calls struct creq_qp_error_notification. */
struct notice {
	u8 type;
	u8 unused1[2];
	u8 requester_reason;
	__le32 qpn;
	u8 unused2;
	u8 event;
	u8 unused3;
	u8 responder_reason;
};

static enum restrack_cause requester_cause(u8 reason)
{
	switch (reason) {
	case 0x02:
		return RESTRACK_CAUSE_RETRY_EXCEEDED;
	case 0x03:
		return RESTRACK_CAUSE_RNR_RETRY_EXCEEDED;
	case 0x04:	/* A NAK with code 1 */
		return RESTRACK_CAUSE_REMOTE_INVALID_REQUEST;
	case 0x05:	/* A NAK with code 2 */
		return RESTRACK_CAUSE_REMOTE_ACCESS;
	default:
		return RESTRACK_CAUSE_QP_FATAL;
	}
}

static enum restrack_cause responder_cause(u8 reason)
{
	switch (reason) {
	case 0x03:	/* Longer than the receive */
	case 0x04:	/* An opcode out of order */
	case 0x0f:	/* An opcode that isn't supported */
		return RESTRACK_CAUSE_INVALID_REQUEST;
	case 0x06 ... 0x0d:	/* The rkey, PD, rights or range of a write or a read */
		return RESTRACK_CAUSE_ACCESS_VIOLATION;
	default:
		return RESTRACK_CAUSE_QP_FATAL;
	}
}

/* QP numbers repeat between devices, but @part lies inside the driver's struct of only one QP. */
static struct rt_record *find_qp(struct rt_device *device, u32 qpn, const void *part)
{
	struct rt_record *record = rt_table_load(device, RESTRACK_KIND_QP, qpn);
	const struct rdma_restrack_entry *entry = record ? READ_ONCE(record->handle) : NULL;
	size_t size = to_rt_ib_device(device)->ibdev->ops.size_ib_qp;

	return entry && (unsigned long)part - (unsigned long)to_object(ib_qp, entry) < size ?
	       record : NULL;
}

static void report(const struct notice *notice, const void *part_of_qp)
{
	struct rt_error error = {
		.cause = requester_cause(notice->requester_reason),
		.fatal = true,
		.has_stored_syndrome = true,
		.stored_syndrome = notice->responder_reason << 8 | notice->requester_reason,
	};
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_device *device;
	struct rt_record *qp;
	unsigned long index;

	if (error.cause == RESTRACK_CAUSE_QP_FATAL)
		error.cause = responder_cause(notice->responder_reason);
	rt_for_each_device(index, device) {
		qp = find_qp(device, le32_to_cpu(notice->qpn), part_of_qp);
		if (qp)
			rt_report_record_error(device, qp, &error);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

/* A notice with no reason only confirms a move to ERR. */
static void on_notice(const struct rt_hit *hit)
{
	const struct notice *original = rt_entry_argument(hit, 1);
	struct notice notice;

	if (rt_peek(notice, *original) && (notice.type & TYPE_MASK) == TYPE_QP_EVENT &&
	    notice.event == EVENT_QP_ERROR && (notice.requester_reason || notice.responder_reason))
		report(&notice, rt_entry_argument(hit, 2));
}

static struct rt_hook hooks[] = {
	{
		.function = "bnxt_re_aeq_handler",
		.feature = "the causes of errors on bnxt_re",
		.on_entry = on_notice,
	},
};

static struct rt_hook_group group =
	RT_HOOK_GROUP(RT_MODULE(CONFIG_INFINIBAND_BNXT_RE, "bnxt_re"), hooks);

static int start(void)
{
	return rt_hooks_add(&group);
}

static void stop(void)
{
	rt_hooks_remove(&group);
}

/* Without the notice, these tell only that the QP failed: exhausted retries are an access error. */
static enum restrack_cause event_cause(const struct ib_event *event, enum restrack_cause cause)
{
	if (event->event == IB_EVENT_QP_ACCESS_ERR || event->event == IB_EVENT_QP_REQ_ERR)
		return RESTRACK_CAUSE_UNKNOWN;
	return cause;
}

const struct rt_driver rt_bnxt_re_driver = {
	.id = RDMA_DRIVER_BNXT_RE,
	.start = start,
	.stop = stop,
	.survives_destroy = BIT(RDMA_RESTRACK_QP),
	.event_cause = event_cause,
};
