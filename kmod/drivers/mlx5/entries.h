/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_ENTRIES_H
#define RT_DRIVERS_MLX5_ENTRIES_H

/* The entries of a CQ, in memory that the program has pinned and can write at any time. */

#include <linux/scatterlist.h>
#include <rdma/ib_umem.h>

/* An entry of 128 bytes has its fields in the second half. */
#define RT_CQE_SIZE 64

/* The fields of an entry that are read, at the places that the adapter gives them. */
struct rt_cqe {
	u8 other[54];
	u8 vendor_err;
	u8 syndrome;
	__be32 opcode_and_qpn;
	u8 counter_and_signature[3];
	u8 type_and_owner;
} __aligned(8);

/* A piece of a umem that is contiguous, and its offset in the umem. */
struct rt_piece {
	struct scatterlist *sg;
	size_t offset;
};

/**
 * struct rt_entries - where a ring's entries are
 * @first: the piece that has entry 0
 * @recent: the piece that was read last, as most reads go on from there
 * @start: the offset of entry 0's fields
 * @count: how many entries there are: a power of two, or 0 while there is no ring to read
 * @stride: the size of each
 */
struct rt_entries {
	struct rt_piece first;
	struct rt_piece recent;
	size_t start;
	u32 count;
	u32 stride;
};

bool rt_entries_init(struct rt_entries *entries, struct ib_umem *umem, u64 offset, u32 count,
		     u32 stride);
const struct rt_cqe *rt_entries_seek(struct rt_entries *entries, size_t offset);
bool rt_entries_find_end(struct rt_entries *entries, u32 *index);

/* An index counts on through two laps: the adapter writes its top bit as the entry's owner. */
static inline const struct rt_cqe *rt_entry(struct rt_entries *entries, u32 index)
{
	size_t offset = entries->start + (size_t)(index & (entries->count - 1)) * entries->stride;
	const struct rt_piece *piece = &entries->recent;

	if (likely(offset - piece->offset < piece->sg->length))
		return sg_virt(piece->sg) + (offset - piece->offset);
	return rt_entries_seek(entries, offset);
}

/* Programs fill a new ring with entries of the type 15. */
static inline bool rt_cqe_is_written(u8 type_and_owner)
{
	return type_and_owner >> 4 != 15;
}

static inline bool rt_cqe_is_of_lap(const struct rt_entries *entries, u8 type_and_owner, u32 index)
{
	return rt_cqe_is_written(type_and_owner) &&
	       (type_and_owner & 1) == !!(index & entries->count);
}

/* The index that an entry in this slot was written with. */
static inline u32 rt_cqe_index(const struct rt_entries *entries, u8 type_and_owner, u32 slot)
{
	return slot + (type_and_owner & 1 ? entries->count : 0);
}

#endif
