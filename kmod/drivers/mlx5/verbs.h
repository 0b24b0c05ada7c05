/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_VERBS_H
#define RT_DRIVERS_MLX5_VERBS_H

#include "state.h"

void rt_mlx5_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		      struct rt_description *description, bool rings_are_safe);
bool rt_mlx5_refresh(struct rt_device *device, struct rt_record *record, struct rt_row *change);
void rt_mlx5_qp_stopping(struct rt_device *device, struct rt_record *qp);
void rt_mlx5_qp_modified(struct rt_device *device, struct rt_record *qp,
			 const struct ib_qp_attr *attr, int mask, struct rt_row *change);

void rt_mlx5_on_destroy_qp(const struct rt_hit *hit);
void rt_mlx5_on_destroy_cq(const struct rt_hit *hit);
void rt_mlx5_on_resize_cq(const struct rt_hit *hit);

#endif
