/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_LAYOUT_H
#define RT_DRIVERS_MLX5_LAYOUT_H

#include <rdma/ib_umem.h>
#include <rdma/ib_verbs.h>

bool rt_mlx5_pd_number(const struct ib_pd *pd, u32 *number);
bool rt_mlx5_cq_number(const struct ib_cq *cq, u32 *number);
bool rt_mlx5_srq_number(const struct ib_srq *srq, u32 *number);
struct ib_umem *rt_mlx5_cq_umem(const struct ib_cq *cq, size_t *offset);
bool rt_mlx5_devx_object(const struct ib_uobject *uobject, u16 *opcode, u32 *number);
struct ib_umem *rt_mlx5_devx_umem(const struct ib_uobject *uobject, u32 *number);
void *rt_mlx5_core_device(const struct ib_device *ibdev);

#endif
