/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_COMPAT_H
#define RT_KERNEL_COMPAT_H

/* What differs in the RDMA core and in netlink. Each shim tests for a feature, not a version. */

#include <net/genetlink.h>
#include <rdma/ib_umem.h>
#include <rdma/ib_verbs.h>

#include "peek.h"

/* A kernel with this mark lists and counts drivers' types of QP on request only. */
#ifdef RESTRACK_DD
#define RT_KERNEL_HIDES_DRIVER_QPS true
#else
#define RT_KERNEL_HIDES_DRIVER_QPS false
#endif

#ifdef RT_HAVE_DMABUF
#define rt_umem_is_dmabuf(umem) ((umem)->is_dmabuf)
#define rt_dmabuf_registration(ibdev) ((ibdev)->ops.reg_user_mr_dmabuf)
#else
#define rt_umem_is_dmabuf(umem) ((void)(umem), false)
#define rt_dmabuf_registration(ibdev) ((void)(ibdev), NULL)
#endif

/* The device of what may be no umem at all, or NULL. EL8 still reaches it through the context. */
static inline const struct ib_device *rt_umem_device(const struct ib_umem *umem)
{
	const struct ib_device *device;
#ifdef RT_HAVE_UMEM_DEVICE
	return rt_peek(device, umem->ibdev) ? device : NULL;
#else
	const struct ib_ucontext *context;

	return rt_peek(context, umem->context) && rt_peek(device, context->device) ? device : NULL;
#endif
}

/* Whether a umem is a GPU's memory, from nvidia-peermem. OFED and some of Ubuntu's kernels can. */
#ifdef RT_HAVE_PEER_MEMORY
#define RT_KERNEL_HAS_PEERS true
#define rt_umem_is_peer(umem) ((umem)->is_peer)
#else
#define RT_KERNEL_HAS_PEERS false
#define rt_umem_is_peer(umem) ((void)(umem), false)
#endif

/* A driver's statistics were just names, until some became optional. */
#ifdef RT_HAVE_OPTIONAL_STATISTICS
#define rt_statistic_name(stats, i) ((stats)->descs[i].name)
#define rt_statistic_is_off(stats, i) test_bit(i, (stats)->is_disabled)
#else
#define rt_statistic_name(stats, i) ((stats)->names[i])
#define rt_statistic_is_off(stats, i) ((void)(stats), (void)(i), false)
#endif

/* Multicast groups first were open to all, and then used the flag of commands. */
#if defined(GENL_MCAST_CAP_NET_ADMIN)
#define RT_GROUP_FOR_ADMIN .flags = GENL_MCAST_CAP_NET_ADMIN
#elif defined(RT_HAVE_GROUP_FLAGS)
#define RT_GROUP_FOR_ADMIN .flags = GENL_UNS_ADMIN_PERM
#else
#define RT_GROUP_FOR_ADMIN
#endif

#endif
