/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_EVENTS_H
#define RT_DRIVERS_MLX5_EVENTS_H

#include "state.h"

void rt_mlx5_on_cq_error(const struct rt_hit *hit);
void rt_mlx5_on_devx_event(const struct rt_hit *hit);
void rt_mlx5_on_event(const struct rt_hit *hit);
enum restrack_cause rt_mlx5_event_cause(const struct ib_event *event, enum restrack_cause cause);

#endif
