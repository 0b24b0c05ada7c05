// SPDX-License-Identifier: GPL-2.0
/* Counts the paging of Soft-RoCE's on-demand MRs, for which the driver keeps no figures. */

#include <rdma/ib_umem_odp.h>

#include "rxe.h"

/* Soft-RoCE's paging is about as old as the page list of hmm-dma.h. */
#if IS_ENABLED(CONFIG_INFINIBAND_ON_DEMAND_PAGING) && defined(RT_HAVE_ODP_MAP)

#include <linux/hmm.h>

/* Private to the call. */
struct fault {
	struct ib_umem_odp *umem;
	u64 pages;
};

/* Where Soft-RoCE's MR holds the core's. Every on-demand MR shows the same value. */
static size_t rxe_mr_offset;

/* Soft-RoCE keeps an MR's umem right after the core's part. Its device and length confirm it. */
static struct ib_umem *umem_of(struct ib_mr *mr)
{
	struct ib_device *device;
	struct ib_umem *umem;
	size_t length;

	if (mr->type != IB_MR_TYPE_USER ||
	    !rt_peek(umem, *(struct ib_umem **)(mr + 1)) || !umem ||
	    !rt_peek(device, umem->ibdev) || !rt_peek(length, umem->length) ||
	    device != mr->device || length != mr->length)
		return NULL;

	if (umem->is_odp && (size_t)((void *)mr - to_ib_umem_odp(umem)->private) < SZ_512)
		WRITE_ONCE(rxe_mr_offset, (void *)mr - to_ib_umem_odp(umem)->private);
	return umem;
}

/* The MR of a umem. NULL for other drivers' umems, and while the MR isn't in the kernel's table. */
static struct ib_mr *mr_of(struct ib_umem_odp *umem)
{
	struct ib_umem *confirmation;
	struct ib_mr *mr;

	if (umem->umem.ibdev->ops.driver_id != RDMA_DRIVER_RXE || !READ_ONCE(umem->private))
		return NULL;
	mr = umem->private + READ_ONCE(rxe_mr_offset);
	if (!rt_peek(confirmation, *(struct ib_umem **)(mr + 1)) || confirmation != &umem->umem)
		return NULL;
	return READ_ONCE(mr->res.valid) ? mr : NULL;
}

/* How many pages of the range have all of @flags. */
static u64 count_pages(struct ib_umem_odp *umem, u64 start, u64 end, unsigned long flags,
		       u64 *total)
{
	u64 address, count = 0;

	start = max_t(u64, start & PAGE_MASK, ib_umem_start(umem));
	end = min_t(u64, end, ib_umem_end(umem));
	for (address = start, *total = 0; address < end; address += PAGE_SIZE, ++*total) {
		unsigned long pfn = READ_ONCE(umem->map.pfn_list[(address - ib_umem_start(umem)) >>
								 PAGE_SHIFT]);

		count += (pfn & flags) == flags;
	}
	return count;
}

/* Both callers hold the umem's mutex, so no other adds to this MR's figures meanwhile. */
static void count_paging(struct ib_umem_odp *umem, unsigned int field, u64 pages)
{
	int srcu = srcu_read_lock(&rt_srcu);
	struct ib_mr *mr = mr_of(umem);
	struct rt_device *device;
	struct rt_record *record = mr ? rt_record_of(mr, RESTRACK_KIND_MR, &device) : NULL;
	struct rt_row change;
	u64 before;

	if (record && rt_record_get(record, field, &before)) {
		rt_row_init(&change, RESTRACK_KIND_MR);
		rt_row_set(&change, field, before + pages);
		rt_table_change(device, record, &change, NULL);
	}
	srcu_read_unlock(&rt_srcu, srcu);
}

static int on_fault(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct fault *fault = (void *)instance->data;
	u64 start = regs_get_kernel_argument(regs, 1), length = regs_get_kernel_argument(regs, 2);
	unsigned long needed = HMM_PFN_VALID | (regs_get_kernel_argument(regs, 3) & HMM_PFN_WRITE);
	u64 ready, total;

	/* Without its last argument, the call only notes the pages that are there already. */
	fault->umem = rt_call_argument(regs, 0);
	if (!(u8)regs_get_kernel_argument(regs, 4) || !mr_of(fault->umem))
		return 1;
	ready = count_pages(fault->umem, start, start + length, needed, &total);
	fault->pages = total - ready;
	return !fault->pages;
}

static int on_faulted(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct fault *fault = (void *)instance->data;

	if ((int)regs_return_value(regs) >= 0)
		count_paging(fault->umem, RESTRACK_A_PAGE_FAULTS, fault->pages);
	return 0;
}

static void on_invalidate(const struct rt_hit *hit)
{
	struct ib_umem_odp *umem = rt_entry_argument(hit, 0);
	u64 pages, total;

	if (!mr_of(umem))
		return;
	pages = count_pages(umem, rt_entry_number(hit, 1),
			    rt_entry_number(hit, 2), HMM_PFN_VALID, &total);
	if (pages)
		count_paging(umem, RESTRACK_A_PAGE_INVALIDATIONS, pages);
}

static struct rt_hook hooks[] = {
	{
		.function = "ib_umem_odp_map_dma_and_lock",
		.feature = "page faults of MRs on Soft-RoCE",
		.on_call = on_fault,
		.on_return = on_faulted,
		.data_size = sizeof(struct fault),
	}, {
		.function = "ib_umem_odp_unmap_dma_pages",
		.feature = "page invalidations of MRs on Soft-RoCE",
		.on_entry = on_invalidate,
	},
};

static struct rt_hook_group group = RT_HOOK_GROUP(RT_IB_CORE, hooks);

/* Starts the counts of an on-demand MR, if it is one that is counted here. */
void rt_rxe_describe_paging(struct ib_mr *mr, struct rt_row *row)
{
	struct ib_umem *umem = umem_of(mr);

	if (!umem || !umem->is_odp)
		return;
	rt_row_set(row, RESTRACK_A_ODP, RESTRACK_ODP_EXPLICIT);
	rt_row_unset(row, RESTRACK_A_PINNED_BYTES);
	if (rt_hook_is_armed(&hooks[0]))
		rt_row_set(row, RESTRACK_A_PAGE_FAULTS, 0);
	if (rt_hook_is_armed(&hooks[1]))
		rt_row_set(row, RESTRACK_A_PAGE_INVALIDATIONS, 0);
}

/* The functions moved from ib_uverbs to ib_core. */
int rt_rxe_paging_start(void)
{
	struct rt_symbol in_core = { RT_IB_CORE, hooks[0].function };

	rt_symbols_find(&in_core, 1);
	if (in_core.error)
		group.module = RT_IB_UVERBS;
	return rt_hooks_add(&group);
}

void rt_rxe_paging_stop(void)
{
	rt_hooks_remove(&group);
}

#else

void rt_rxe_describe_paging(struct ib_mr *mr, struct rt_row *row)
{
}

int rt_rxe_paging_start(void)
{
	return 0;
}

void rt_rxe_paging_stop(void)
{
}

#endif
