/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_MLX5_DEVX_OBJECTS_H
#define RT_DRIVERS_MLX5_DEVX_OBJECTS_H

#include "firmware.h"
#include "state.h"

/* The fixed part of a program's command, with zeros where it was shorter. */
struct rt_devx_command {
	u32 words[MLX5_ST_SZ_DW(create_qp_in)];
} __aligned(8);

static inline u16 rt_devx_opcode(const struct rt_devx_command *command)
{
	return MLX5_GET(general_obj_in_cmd_hdr, command->words, opcode);
}

enum restrack_kind rt_devx_kind(u16 create_opcode);
u32 rt_devx_id(u16 create_opcode, u32 number);
void rt_devx_describe(struct rt_device *device, const struct rt_devx_command *command, u32 number,
		      struct rt_row *row);
bool rt_devx_next_state(u16 opcode, u32 *state);
void rt_devx_describe_change(struct rt_device *device, const struct rt_devx_command *command,
			     u32 port, struct rt_row *change);

#endif
