/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_REFUSALS_H
#define RT_DRIVERS_MLX5_REFUSALS_H

#include "objects/failed_verb.h"
#include "objects/verb_call.h"

bool rt_devx_name_method(struct rt_failure *failure, const struct rt_verb_call *call);
void rt_devx_explain_method(struct rt_failure *failure, struct rt_verb_call *call);
void rt_mlx5_on_command_checked(const struct rt_hit *hit);

#endif
