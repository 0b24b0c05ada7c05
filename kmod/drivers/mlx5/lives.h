/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_LIVES_H
#define RT_DRIVERS_MLX5_LIVES_H

#include "state.h"

void rt_lives_watch(struct rt_mlx5 *adapter, struct rt_description *qp, const void *context);
void rt_lives_forget(struct rt_mlx5 *adapter, u32 qpn, const void *handle);
void rt_lives_free(struct rt_mlx5 *adapter);
void rt_lives_follow_state(struct rt_mlx5 *adapter, const struct rt_record *qp, u32 state);

#endif
