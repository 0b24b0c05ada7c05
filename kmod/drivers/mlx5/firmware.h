/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_FIRMWARE_H
#define RT_DRIVERS_MLX5_FIRMWARE_H

/* The kernel's descriptions of the firmware's commands and entries. */

#include <linux/mlx5/driver.h>
/* This one needs the other first. */
#include <linux/mlx5/cq.h>

#endif
