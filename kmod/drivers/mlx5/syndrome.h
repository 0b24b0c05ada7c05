/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_SYNDROME_H
#define RT_DRIVERS_MLX5_SYNDROME_H

#include "state.h"

int rt_syndrome_start(void);
void rt_syndrome_stop(void);
void rt_syndrome_prepare(struct rt_mlx5 *adapter, struct ib_device *ibdev);
bool rt_syndrome_ask(struct rt_mlx5 *adapter, u32 qpn);

#endif
