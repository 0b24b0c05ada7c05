/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_CAUSES_H
#define RT_DRIVERS_MLX5_CAUSES_H

#include "ring.h"
#include "state.h"

struct rt_watch;

enum restrack_cause rt_mlx5_cause(u8 syndrome);
struct rt_error rt_mlx5_error(const struct rt_watch *watch, const struct rt_ring_error *entry);
struct rt_ring_reader rt_causes_reader(struct rt_mlx5 *adapter);

/* What the rings say of a QP that hasn't been reported to fail. */
enum rt_verdict {
	RT_NO_ERROR,
	/* Its error may have been overwritten, or it has no ring that can be read. */
	RT_CANNOT_TELL,
	/* It has failed, but only the flushes that followed have been seen. */
	RT_ONLY_FLUSHES,
};

enum rt_verdict rt_causes_check(struct rt_mlx5 *adapter, const struct rt_record *qp, bool read);
void rt_causes_conclude(struct rt_mlx5 *adapter, struct rt_record *qp, bool is_last);
void rt_causes_report(struct rt_mlx5 *adapter, u32 qpn, u32 life, const struct rt_error *error);
void rt_causes_trust(struct rt_mlx5 *adapter, u32 qpn);
u32 rt_causes_life(struct rt_mlx5 *adapter, u32 qpn);
bool rt_causes_next_flushed(struct rt_mlx5 *adapter, unsigned long *qpn);

#endif
