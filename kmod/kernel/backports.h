/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_BACKPORTS_H
#define RT_KERNEL_BACKPORTS_H

/* What older kernels lack, under its usual name. Kbuild puts this first in every file. */

#ifndef RT_HAVE_LOCKDEP_ASSERT
#define lockdep_assert(condition) WARN_ON(IS_ENABLED(CONFIG_LOCKDEP) && debug_locks && !(condition))
#endif

/* Spares a large variable the zeroing that hardened kernels give their stacks. */
#if !defined(__uninitialized) && __has_attribute(__uninitialized__)
#define __uninitialized __attribute__((__uninitialized__))
#elif !defined(__uninitialized)
#define __uninitialized
#endif

/* It was only renamed. */
#ifndef RT_HAVE_USER_NOFAULT
#define copy_from_user_nofault probe_user_read
#endif

/* Numbers of the ABI, which a program may use on a kernel that doesn't know them. */
#ifndef RT_HAVE_DMABUF
#define UVERBS_METHOD_REG_DMABUF_MR 4
#define UVERBS_ATTR_REG_DMABUF_MR_PD_HANDLE 1
#define UVERBS_ATTR_REG_DMABUF_MR_LENGTH 3
#define UVERBS_ATTR_REG_DMABUF_MR_ACCESS_FLAGS 6
#endif

#endif
