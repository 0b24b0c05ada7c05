/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_STATE_H
#define RT_DRIVERS_MLX5_STATE_H

#include <linux/xarray.h>

#include "objects/device.h"

#define RT_MLX5_IB RT_MODULE(CONFIG_MLX5_INFINIBAND, "mlx5_ib")
#define RT_MLX5_CORE RT_MODULE(CONFIG_MLX5_CORE, "mlx5_core")

/* The firmware numbers its objects in 24 bits. */
#define RT_MLX5_NUMBER_MASK 0xffffff

/**
 * struct rt_mlx5 - what is kept for one adapter, beside its records
 * @device: its tables
 * @size: of the driver's own struct, which begins with the ib_device
 * @lock: guards changes to @rings and @memories; a ring's lock nests inside it
 * @rings: struct rt_ring, by the firmware's number for the CQ; read under SRCU
 * @memories: the memory that programs have pinned through DEVX, by the firmware's number
 * @last_serial: of the newest ring; under @lock
 * @umem_offset: where the driver's CQ points to its ring's memory, once that has been seen
 * @watches: struct rt_watch, by QP number; read under SRCU
 * @flushed: has an entry for the number of each QP that has shown only flushes
 * @dcts: the ids of the records of DCTs made through verbs, by their address
 * @next_ring: where the next patrol begins; only the watchdog uses it
 * @firmware: how to send it a command, if that was found; never changes
 * @asks_syndromes: it may be asked why a QP failed; never changes
 */
struct rt_mlx5 {
	struct rt_device *device;
	size_t size;
	spinlock_t lock;	/* see above */
	struct rt_id_map rings;
	struct xarray memories;
	u32 last_serial;
	size_t umem_offset;
	struct rt_id_map watches;
	struct xarray flushed;
	struct xarray dcts;
	unsigned long next_ring;
	struct {
		int (*execute)(void *core_device, void *in, int in_size, void *out, int out_size);
		void *core_device;
	} firmware;
	bool asks_syndromes;
};

static inline struct rt_mlx5 *rt_mlx5_of(struct rt_device *device)
{
	return device ? to_rt_ib_device(device)->driver_state : NULL;
}

/* For hooks that other drivers' devices can reach too. NULL for those. */
static inline struct rt_mlx5 *rt_mlx5_find(const struct ib_device *ibdev)
{
	return ibdev->ops.driver_id == RDMA_DRIVER_MLX5 ? rt_mlx5_of(rt_device_of(ibdev)) : NULL;
}

/*
 * DEVX commands name PDs, CQs and SRQs by the firmware's numbers, so that is each record's key.
 * All sorts of SRQ share one range of numbers, as the driver's own table of them requires.
 */
static inline const void *rt_mlx5_key(u32 number)
{
	return xa_mk_value(number);
}

#endif
