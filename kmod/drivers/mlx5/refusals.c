// SPDX-License-Identifier: GPL-2.0
/* Explains the DEVX calls that fail, and adds the firmware's reason to any verb that it refuses. */

#include <rdma/mlx5_user_ioctl_cmds.h>

#include "dct.h"
#include "devx_objects.h"
#include "objects/qp_failure.h"
#include "refusals.h"

/* What a call does to its object. */
enum action { CREATE, MODIFY, DESTROY };

static const u8 verbs[][DESTROY + 1] = {
	[0] = { RESTRACK_VERB_DEVX_CREATE, RESTRACK_VERB_DEVX_MODIFY, RESTRACK_VERB_DEVX_DESTROY },
	[RESTRACK_KIND_CQ] = {
		RESTRACK_VERB_CREATE_CQ, RESTRACK_VERB_MODIFY_CQ, RESTRACK_VERB_DESTROY_CQ,
	},
	[RESTRACK_KIND_SRQ] = {
		RESTRACK_VERB_CREATE_SRQ, RESTRACK_VERB_MODIFY_SRQ, RESTRACK_VERB_DESTROY_SRQ,
	},
	[RESTRACK_KIND_QP] = {
		RESTRACK_VERB_CREATE_QP, RESTRACK_VERB_MODIFY_QP, RESTRACK_VERB_DESTROY_QP,
	},
	[RESTRACK_KIND_MR] = { RESTRACK_VERB_REG_MR, 0, RESTRACK_VERB_DEREG_MR },
};

/* A verb may send more commands to clean up, so the first refusal is the reason. */
static void note_refusal(struct rt_verb_call *call, const void *out)
{
	if (!call || call->firmware_status)
		return;
	call->firmware_status = MLX5_GET(general_obj_out_cmd_hdr, out, status);
	call->firmware_syndrome = MLX5_GET(general_obj_out_cmd_hdr, out, syndrome);
}

/* The driver passes the result of each command of its own through here, in the caller's task. */
void rt_mlx5_on_command_checked(const struct rt_hit *hit)
{
	const void *in = rt_entry_argument(hit, 2), *out = rt_entry_argument(hit, 3);
	int error = rt_entry_number(hit, 1);

	if (error == -EREMOTEIO)
		note_refusal(rt_current_verb_call(), out);
	else if (!error && MLX5_GET(create_dct_in, in, opcode) == MLX5_CMD_OP_CREATE_DCT)
		rt_dct_note_number(MLX5_GET(create_dct_out, out, dctn));
}

static bool read_buffer(const struct ib_uverbs_ioctl_hdr __user *method, u16 id, void *buffer,
			size_t size)
{
	struct ib_uverbs_attr attr;

	memset(buffer, 0, size);
	return rt_method_attr(method, id, &attr) && attr.len > sizeof(attr.data) &&
	       !copy_from_user_nofault(buffer, u64_to_user_ptr(attr.data),
				       min_t(size_t, size, attr.len));
}

static bool read_command(const struct rt_verb_command *verb, struct rt_devx_command *command)
{
	u16 id = verb->number == CREATE ? MLX5_IB_ATTR_DEVX_OBJ_CREATE_CMD_IN :
					  MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_IN;

	return verb->number != DESTROY && read_buffer(verb->method, id, command, sizeof(*command));
}

static enum restrack_kind kind_of(const struct rt_verb_command *verb,
				  const struct rt_verb_call *call)
{
	struct rt_devx_command command;
	u32 state;

	if (!read_command(verb, &command))
		return rt_devx_kind(call->driver_note);
	if (verb->number == CREATE)
		return rt_devx_kind(rt_devx_opcode(&command));
	if (rt_devx_next_state(rt_devx_opcode(&command), &state))
		return RESTRACK_KIND_QP;
	return rt_devx_opcode(&command) == MLX5_CMD_OP_MODIFY_CQ ? RESTRACK_KIND_CQ : 0;
}

/* A call on an object of a tracked kind is logged as the verb that would do the same. */
bool rt_devx_name_method(struct rt_failure *failure, const struct rt_verb_call *call)
{
	struct rt_verb_command *verb = &failure->command;
	u16 object = rt_argument(call->buffer, ib_uverbs_ioctl_hdr, object_id);
	u16 method = rt_argument(call->buffer, ib_uverbs_ioctl_hdr, method_id);
	enum restrack_kind kind;

	verb->method = call->buffer;
	if (object == MLX5_IB_OBJECT_DEVX_UMEM) {
		verb->object = RESTRACK_OBJECT_TYPE_UMEM;
		verb->verb = method == MLX5_IB_METHOD_DEVX_UMEM_REG ? RESTRACK_VERB_REG_UMEM :
								      RESTRACK_VERB_DEREG_UMEM;
		return method == MLX5_IB_METHOD_DEVX_UMEM_REG ||
		       method == MLX5_IB_METHOD_DEVX_UMEM_DEREG;
	}
	if (object != MLX5_IB_OBJECT_DEVX_OBJ)
		return false;
	if (method == MLX5_IB_METHOD_DEVX_OBJ_CREATE)
		verb->number = CREATE;
	else if (method == MLX5_IB_METHOD_DEVX_OBJ_MODIFY)
		verb->number = MODIFY;
	else if (method == MLX5_IB_METHOD_DEVX_OBJ_DESTROY)
		verb->number = DESTROY;
	else
		return false;

	kind = kind_of(verb, call);
	verb->object = kind ? (enum restrack_object_type)kind : RESTRACK_OBJECT_TYPE_DEVX;
	verb->verb = verbs[kind][verb->number];
	return verb->verb;
}

/* Older headers don't name it. */
#define UMEM_REG_DMABUF_FD (MLX5_IB_ATTR_DEVX_UMEM_REG_PGSZ_BITMAP + 1)

static void explain_pinning(struct rt_failure *failure)
{
	const struct ib_uverbs_ioctl_hdr __user *method = failure->command.method;
	u64 start = rt_method_argument(method, MLX5_IB_ATTR_DEVX_UMEM_REG_ADDR);
	u64 length = rt_method_argument(method, MLX5_IB_ATTR_DEVX_UMEM_REG_LEN);
	struct ib_uverbs_attr dmabuf;

	rt_row_set(&failure->fields, RESTRACK_A_MRLEN, length);
	if (!rt_method_attr(method, UMEM_REG_DMABUF_FD, &dmabuf))
		rt_blame_memlock(failure, rt_pinned_bytes(start, length));
}

static void explain_command(struct rt_failure *failure, const struct rt_devx_command *command)
{
	struct rt_row *fields = &failure->fields;
	u32 state;

	rt_row_set(&failure->details, RESTRACK_A_OPCODE, rt_devx_opcode(command));
	if (failure->command.object == RESTRACK_OBJECT_TYPE_DEVX)
		return;
	/* The program's buffer may have changed since the call was named. */
	if (rt_devx_kind(rt_devx_opcode(command)) == fields->layout->kind) {
		rt_devx_describe(failure->device, command, 0, fields);
		rt_row_unset(fields, RESTRACK_A_QP_STATE);
		rt_row_set_flag(fields, RESTRACK_A_DEVX, true);
	} else if (fields->layout->kind == RESTRACK_KIND_QP &&
		   rt_devx_next_state(rt_devx_opcode(command), &state)) {
		rt_qp_explain_move(failure);
		rt_devx_describe_change(failure->device, command,
					rt_row_get(fields, RESTRACK_A_PORT), fields);
		rt_row_set(&failure->details, RESTRACK_A_TO_STATE, state);
	}
}

/* The driver doesn't check the firmware's answer to a program's command, but hands it over. */
void rt_devx_explain_method(struct rt_failure *failure, struct rt_verb_call *call)
{
	const struct rt_verb_command *verb = &failure->command;
	u32 out[MLX5_ST_SZ_DW(general_obj_out_cmd_hdr)];
	struct rt_devx_command command;

	if (verb->verb == RESTRACK_VERB_REG_UMEM)
		explain_pinning(failure);
	if (verb->object == RESTRACK_OBJECT_TYPE_UMEM || !read_command(verb, &command))
		return;
	explain_command(failure, &command);
	if (failure->error == EREMOTEIO &&
	    read_buffer(verb->method, verb->number == CREATE ?
			MLX5_IB_ATTR_DEVX_OBJ_CREATE_CMD_OUT : MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_OUT,
			out, sizeof(out)))
		note_refusal(call, out);
}
