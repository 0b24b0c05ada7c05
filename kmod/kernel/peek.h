/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_PEEK_H
#define RT_KERNEL_PEEK_H

#include <linux/uaccess.h>
#include <linux/xarray.h>

/*
 * Reads a word that may have been freed. Where a pin doesn't hold up the destruction of an
 * object, the object may already have let go of its parents.
 */
#define rt_peek(value, source) (!copy_from_kernel_nofault(&(value), &(source), sizeof(value)))

/* Confirms a guess at where a private struct keeps an xarray that allocates its own ids. */
static inline bool rt_is_allocating_xarray(const struct xarray *array)
{
	const gfp_t varying = XA_FLAGS_MARK(XA_MARK_0) | XA_FLAGS_MARK(XA_MARK_1) |
			      XA_FLAGS_MARK(XA_MARK_2) | XA_FLAGS_ALLOC_WRAPPED;

	return (READ_ONCE(array->xa_flags) & ~varying) == XA_FLAGS_TRACK_FREE;
}

#endif
