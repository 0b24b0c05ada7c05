// SPDX-License-Identifier: GPL-2.0
#include "entries.h"
#include "kernel/compat.h"

static_assert(sizeof(struct rt_cqe) == RT_CQE_SIZE);

/* Returns false if the umem's pages end before @offset. */
static bool advance(struct rt_piece *piece, size_t offset)
{
	while (piece->sg && offset - piece->offset >= piece->sg->length) {
		piece->offset += piece->sg->length;
		piece->sg = sg_next(piece->sg);
	}
	return piece->sg;
}

/* Returns false unless the ring lies wholly in ordinary pinned pages, with no entry across two. */
bool rt_entries_init(struct rt_entries *entries, struct ib_umem *umem, u64 offset, u32 count,
		     u32 stride)
{
	struct rt_piece first = { umem->sgt_append.sgt.sgl }, last;
	size_t start = ib_umem_offset(umem) + offset + stride - RT_CQE_SIZE;

	entries->count = 0;
	if (IS_ENABLED(CONFIG_HIGHMEM) || umem->is_odp || rt_umem_is_dmabuf(umem) ||
	    rt_umem_is_peer(umem) || !is_power_of_2(count) || offset > umem->length ||
	    (u64)count * stride > umem->length - offset || !IS_ALIGNED(start, RT_CQE_SIZE))
		return false;
	if (!advance(&first, start) || !sg_page(first.sg))
		return false;
	last = first;
	if (!advance(&last, start + (size_t)(count - 1) * stride))
		return false;

	*entries = (struct rt_entries){ first, first, start, count, stride };
	return true;
}

const struct rt_cqe *rt_entries_seek(struct rt_entries *entries, size_t offset)
{
	struct rt_piece *piece = &entries->recent;

	if (offset < piece->offset)
		*piece = entries->first;
	advance(piece, offset);
	return sg_virt(piece->sg) + (offset - piece->offset);
}

/*
 * Finds the index that the adapter will write next, by halves: the entries before it are of the
 * same lap as entry 0, and the rest aren't. Returns false if entry 0 has never been written.
 */
bool rt_entries_find_end(struct rt_entries *entries, u32 *index)
{
	u8 first = READ_ONCE(rt_entry(entries, 0)->type_and_owner);
	u32 low = rt_cqe_index(entries, first, 0), high = low + entries->count, middle;
	struct rt_piece at_low = entries->recent;

	if (!rt_cqe_is_written(first))
		return false;
	while (high - low > 1) {
		middle = low + (high - low) / 2;
		entries->recent = at_low;
		if (rt_cqe_is_of_lap(entries, READ_ONCE(rt_entry(entries, middle)->type_and_owner),
				     middle)) {
			low = middle;
			at_low = entries->recent;
		} else {
			high = middle;
		}
	}
	*index = high;
	return true;
}
