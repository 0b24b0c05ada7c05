/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_PEEK_H
#define RT_KERNEL_PEEK_H

#include <linux/uaccess.h>

/*
 * Reads a word that may have been freed. Where a pin doesn't hold up the destruction of an
 * object, the object may already have let go of its parents.
 */
#define rt_peek(value, source) (!copy_from_kernel_nofault(&(value), &(source), sizeof(value)))

#endif
