// SPDX-License-Identifier: GPL-2.0
/*
 * Gives a Soft-RoCE device the operations by which drivers add to the kernel's
 * listings: fields of every type, raw contexts, and paging figures.
 *
 * No memory is paged. An MR's length says which sort it claims to be, and its
 * figures follow from its number.
 *
 * The operations are never taken back, so the device pins this module.
 */

#include <linux/module.h>
#include <net/netlink.h>
#include <rdma/ib_verbs.h>
#include <rdma/rdma_cm.h>
#include <rdma/restrack.h>

#define EXPLICIT_LENGTH	1001
#define IMPLICIT_LENGTH	1002
#define RAW_LENGTH	1023

/* RDMA_NLDEV_ATTR_RES_SUBTYPE, which older kernels lack. */
#define ATTR_SUBTYPE	(RDMA_NLDEV_SYS_ATTR_COPY_ON_FORK + 5)

static char *device_name = "rxe1";
module_param_named(device, device_name, charp, 0444);
MODULE_PARM_DESC(device, "The device to act on");

static int end_table(struct sk_buff *msg, struct nlattr *table, bool full)
{
	if (full) {
		nla_nest_cancel(msg, table);
		return -EMSGSIZE;
	}
	nla_nest_end(msg, table);
	return 0;
}

static int put_fields(struct sk_buff *msg, const char *kind, u32 id)
{
	struct nlattr *table = nla_nest_start_noflag(msg, RDMA_NLDEV_ATTR_DRIVER);

	if (!table)
		return -EMSGSIZE;
	return end_table(msg, table,
			 rdma_nl_put_driver_string(msg, "kind", kind) ||
			 rdma_nl_put_driver_u32(msg, "id", id) ||
			 rdma_nl_put_driver_u32_hex(msg, "flags", 0xbeef) ||
			 rdma_nl_put_driver_u64(msg, "bytes", 1ULL << 30) ||
			 rdma_nl_put_driver_u64_hex(msg, "cookie", 0x123456789abcULL) ||
			 nla_put_string(msg, RDMA_NLDEV_ATTR_DRIVER_STRING, "offset") ||
			 nla_put_s32(msg, RDMA_NLDEV_ATTR_DRIVER_S32, -5));
}

static int put_raw(struct sk_buff *msg, u32 id)
{
	struct nlattr *raw = nla_reserve(msg, RDMA_NLDEV_ATTR_RES_RAW, RAW_LENGTH);
	u8 *bytes;
	int i;

	if (!raw)
		return -EMSGSIZE;
	bytes = nla_data(raw);
	for (i = 0; i < RAW_LENGTH; i++)
		bytes[i] = id + i;
	return 0;
}

/* As in mlx5, the subtype is outside the driver's table. */
static int fill_qp(struct sk_buff *msg, struct ib_qp *qp)
{
	if (qp->qp_type == IB_QPT_UC && nla_put_string(msg, ATTR_SUBTYPE, "TEST"))
		return -EMSGSIZE;
	return put_fields(msg, "qp", qp->qp_num);
}

static int fill_qp_raw(struct sk_buff *msg, struct ib_qp *qp)
{
	return put_raw(msg, qp->qp_num);
}

static int fill_cq(struct sk_buff *msg, struct ib_cq *cq)
{
	return put_fields(msg, "cq", cq->res.id);
}

static int fill_cq_raw(struct sk_buff *msg, struct ib_cq *cq)
{
	return put_raw(msg, cq->res.id);
}

static int fill_cm_id(struct sk_buff *msg, struct rdma_cm_id *id)
{
	return put_fields(msg, "cm_id", id->ps);
}

#ifdef RT_HAVE_FILL_RES_SRQ
static int fill_srq(struct sk_buff *msg, struct ib_srq *srq)
{
	return put_fields(msg, "srq", srq->res.id);
}

static int fill_srq_raw(struct sk_buff *msg, struct ib_srq *srq)
{
	return put_raw(msg, srq->res.id);
}
#endif

static const char *odp_of(const struct ib_mr *mr)
{
	if (mr->length == EXPLICIT_LENGTH)
		return "explicit";
	return mr->length == IMPLICIT_LENGTH ? "implicit" : NULL;
}

static int fill_mr(struct sk_buff *msg, struct ib_mr *mr)
{
	struct nlattr *table;

	if (!odp_of(mr))
		return put_fields(msg, "mr", mr->res.id);

	table = nla_nest_start(msg, RDMA_NLDEV_ATTR_DRIVER);
	if (!table)
		return -EMSGSIZE;
	return end_table(msg, table, rdma_nl_put_driver_string(msg, "odp", odp_of(mr)));
}

static int fill_mr_raw(struct sk_buff *msg, struct ib_mr *mr)
{
	return put_raw(msg, mr->res.id);
}

static int fill_mr_statistics(struct sk_buff *msg, struct ib_mr *mr)
{
	u64 base = (1ULL << 40) + mr->res.id;
	struct nlattr *table;

	if (!odp_of(mr))
		return 0;

	table = nla_nest_start(msg, RDMA_NLDEV_ATTR_STAT_HWCOUNTERS);
	if (!table)
		return -EMSGSIZE;
	return end_table(msg, table,
			 rdma_nl_stat_hwcounter_entry(msg, "page_faults", base) ||
			 rdma_nl_stat_hwcounter_entry(msg, "page_invalidations", 2 * base) ||
			 rdma_nl_stat_hwcounter_entry(msg, "page_prefetch", 3 * base));
}

static const struct ib_device_ops detail_ops = {
	.fill_res_cm_id_entry = fill_cm_id,
	.fill_res_cq_entry = fill_cq,
	.fill_res_cq_entry_raw = fill_cq_raw,
	.fill_res_mr_entry = fill_mr,
	.fill_res_mr_entry_raw = fill_mr_raw,
	.fill_res_qp_entry = fill_qp,
	.fill_res_qp_entry_raw = fill_qp_raw,
#ifdef RT_HAVE_FILL_RES_SRQ
	.fill_res_srq_entry = fill_srq,
	.fill_res_srq_entry_raw = fill_srq_raw,
#endif
	.fill_stat_mr_entry = fill_mr_statistics,
};

static int details_add(struct ib_device *device)
{
	if (strcmp(dev_name(&device->dev), device_name))
		return -EOPNOTSUPP;

	__module_get(THIS_MODULE);
	ib_set_device_ops(device, &detail_ops);
	return 0;
}

static void details_remove(struct ib_device *device, void *data)
{
	module_put(THIS_MODULE);
}

static struct ib_client details_client = {
	.name = KBUILD_MODNAME,
	.add = details_add,
	.remove = details_remove,
};

static int __init details_init(void)
{
	return ib_register_client(&details_client);
}
module_init(details_init);

static void __exit details_exit(void)
{
	ib_unregister_client(&details_client);
}
module_exit(details_exit);

MODULE_DESCRIPTION("A driver's own fields for restrack's tests");
MODULE_LICENSE("GPL");
