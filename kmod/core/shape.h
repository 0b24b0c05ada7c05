/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_SHAPE_H
#define RT_CORE_SHAPE_H

/* What the code that every verb runs needs of a layout, in a form that the compiler can fold. */

#include <linux/bits.h>
#include <linux/build_bug.h>
#include <linux/types.h>

#include "places.h"
#include "sizes.h"
#include "uapi/restrack.h"

/**
 * struct rt_place - where a record keeps a number
 * @bit: its column's bit, or 0 if the kind has no such column
 * @kind: the kind
 * @offset: in the data
 * @size: in bytes, or 0 for a flag
 *
 * places.h has a constant for each, such as RT_MR_PDN, so that the compiler does the look-up.
 */
struct rt_place {
	u64 bit;
	u8 kind;
	u8 offset;
	u8 size;
};

#define RT_PLACE_INIT(kind, column, offset, size) { BIT_ULL(column), kind, offset, size }
#define RT_PLACE(...) ((struct rt_place)RT_PLACE_INIT(__VA_ARGS__))

/**
 * struct rt_shape - a part of the layout of a kind of object
 * @kind: the kind
 * @shelf: its number among the kinds of object
 * @size: the layout's stored_size
 * @derived: as in the layout
 * @admin: likewise
 * @transient: likewise
 * @id: the place of its id
 * @last_seq: of its latest event's seq
 * @pinned_bytes: and of those, if it pins any
 */
struct rt_shape {
	u8 kind;
	u8 shelf;
	u16 size;
	u64 derived;
	u64 admin;
	u64 transient;
	struct rt_place id;
	struct rt_place last_seq;
	struct rt_place pinned_bytes;
};

static __always_inline void rt_copy_step(void *to, const void *from, size_t step, size_t end)
{
	size_t at = step * RT_COPY_STEP;

	if (at < end)
		__builtin_memcpy(to + at, from + at, RT_COPY_STEP);
}

/* Whole steps, of which the last may overlap. A call of memcpy() would take twice as long. */
static __always_inline void rt_copy_stored(void *to, const void *from, const struct rt_shape *shape)
{
	size_t last = shape->size - RT_COPY_STEP;

	BUILD_BUG_ON(RT_STORED_SIZE > 5 * RT_COPY_STEP);
	rt_copy_step(to, from, 0, last);
	rt_copy_step(to, from, 1, last);
	rt_copy_step(to, from, 2, last);
	rt_copy_step(to, from, 3, last);
	__builtin_memcpy(to + last, from + last, RT_COPY_STEP);
}

#endif
