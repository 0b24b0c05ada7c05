// SPDX-License-Identifier: GPL-2.0
/*
 * Intel's E810 and X722. When a QP fails, the driver tells the adapter which status to put in
 * the first completion that it flushes. The event that follows says much less.
 */

#include "drivers/drivers.h"
#include "kernel/peek.h"
#include "objects/error.h"

/* The major code of every flushed completion. */
#define MAJOR_FLUSH 1

/* Since the driver has supported a third generation of adapters, two indexes come first. */
#define LATER_CODES_OFFSET (2 * sizeof(u32))

/* A completion's code, as the driver's struct irdma_qp_flush_info has one for each queue. */
struct flush_code {
	u16 minor;
	u16 major;
};

struct flush_codes {
	struct flush_code send;
	struct flush_code receive;
};

/* By minor code, which libibverbs decodes too, so it can't change. 1 is a plain flush. */
static const u8 causes[] = {
	[2] = RESTRACK_CAUSE_LOCAL_PROTECTION,
	[3] = RESTRACK_CAUSE_REMOTE_ACCESS,
	[4] = RESTRACK_CAUSE_LOCAL_QP_OPERATION,
	[5] = RESTRACK_CAUSE_REMOTE_OPERATION,
	[6] = RESTRACK_CAUSE_LOCAL_LENGTH,
	[7] = RESTRACK_CAUSE_FATAL,
	[8] = RESTRACK_CAUSE_RETRY_EXCEEDED,
	[9] = RESTRACK_CAUSE_MW_BIND,
	[10] = RESTRACK_CAUSE_REMOTE_INVALID_REQUEST,
	[11] = RESTRACK_CAUSE_RNR_RETRY_EXCEEDED,
};

/* The two major codes confirm the layout: no index into a queue is large enough to pass for one. */
static bool read_codes(const struct flush_codes *place, struct flush_codes *codes)
{
	return rt_peek(*codes, *place) && codes->send.major == MAJOR_FLUSH &&
	       codes->receive.major == MAJOR_FLUSH;
}

static void report(const struct ib_qp *qp, struct flush_code code)
{
	if (code.minor < ARRAY_SIZE(causes) && causes[code.minor])
		rt_report_qp_error(qp, &(struct rt_error){
			.cause = causes[code.minor],
			.fatal = true,
			.has_vendor_err = true,
			.vendor_err = code.major << 16 | code.minor,
		});
}

static void on_flush(const struct rt_hit *hit)
{
	/* The argument is the member that follows the core's QP in the driver's. */
	const struct ib_qp *qp = rt_entry_argument(hit, 1) - sizeof(*qp);
	const void *request = rt_entry_argument(hit, 2);
	struct flush_codes codes;

	if (!read_codes(request, &codes) && !read_codes(request + LATER_CODES_OFFSET, &codes))
		return;
	report(qp, codes.send);
	report(qp, codes.receive);
}

static struct rt_hook hooks[] = {
	{
		.function = "irdma_hw_flush_wqes",
		.feature = "the causes of errors on irdma",
		.on_entry = on_flush,
	},
};

static struct rt_hook_group group =
	RT_HOOK_GROUP(RT_MODULE(CONFIG_INFINIBAND_IRDMA, "irdma"), hooks);

static int start(void)
{
	return rt_hooks_add(&group);
}

static void stop(void)
{
	rt_hooks_remove(&group);
}

/* Its query_qp() leaves the path and the timers 0, and gives the P_Key in place of its index. */
static int query_mask(const struct ib_qp *qp, const struct ib_qp_attr *attr, int mask)
{
	return mask & ~(IB_QP_AV | IB_QP_TIMEOUT | IB_QP_MIN_RNR_TIMER | IB_QP_PKEY_INDEX);
}

const struct rt_driver rt_irdma_driver = {
	.id = RDMA_DRIVER_IRDMA,
	.start = start,
	.stop = stop,
	.survives_destroy = BIT(RDMA_RESTRACK_QP),
	.query_mask = query_mask,
};
