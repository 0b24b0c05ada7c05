/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_UVERBS_H
#define RT_KERNEL_UVERBS_H

#include <rdma/ib_verbs.h>

struct ib_ucontext *rt_uobject_context(const void *uobject, const struct ib_device *ibdev);
const struct ib_uobject *rt_file_uobject(const void *file, u32 handle);
struct xarray *rt_context_uobjects(const struct ib_ucontext *context);

#endif
