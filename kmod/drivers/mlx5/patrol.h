/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_PATROL_H
#define RT_DRIVERS_MLX5_PATROL_H

#include "state.h"

void rt_mlx5_patrol(struct rt_device *device);

#endif
