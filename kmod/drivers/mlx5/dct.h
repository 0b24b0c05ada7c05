/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_DCT_H
#define RT_DRIVERS_MLX5_DCT_H

#include "state.h"

bool rt_is_dct(const struct ib_qp *qp);
void rt_dct_add(struct rt_device *device, struct ib_qp *qp);
struct rt_record *rt_dct_find(struct rt_device *device, const struct ib_qp *qp);
void rt_dct_note_number(u32 number);
void rt_dct_modified(struct rt_row *change);
void rt_dct_remove(struct rt_mlx5 *adapter, const struct ib_qp *qp);

#endif
