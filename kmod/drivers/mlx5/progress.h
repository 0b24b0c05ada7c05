/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_PROGRESS_H
#define RT_DRIVERS_MLX5_PROGRESS_H

#include "state.h"

void rt_mlx5_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row);

#endif
