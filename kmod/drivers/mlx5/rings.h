/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_RINGS_H
#define RT_DRIVERS_MLX5_RINGS_H

#include "ring.h"
#include "state.h"

void rt_rings_add_cq(struct rt_mlx5 *adapter, struct ib_cq *cq, u32 cqn, bool adopted);
void rt_rings_add_memory(struct rt_mlx5 *adapter, u32 number, struct ib_umem *umem,
			 const struct ib_ucontext *context);

/* Where a CQ that is made through DEVX has its ring. */
struct rt_ring_place {
	u32 memory;
	u64 offset;
	u32 count;
	u32 stride;
};

void rt_rings_add_in_memory(struct rt_mlx5 *adapter, u32 cqn, const struct ib_ucontext *context,
			    const struct rt_ring_place *place);

void rt_rings_lock(struct rt_mlx5 *adapter, struct rt_ring *ring) __acquires(&ring->lock);
void rt_rings_suspend(struct rt_mlx5 *adapter, u32 cqn, struct rt_ring_reader *reader);
void rt_rings_remove(struct rt_mlx5 *adapter, u32 cqn, struct rt_ring_reader *reader);
void rt_rings_remove_memory(struct rt_mlx5 *adapter, u32 number);
void rt_rings_free(struct rt_mlx5 *adapter);

#endif
