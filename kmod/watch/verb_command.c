// SPDX-License-Identifier: GPL-2.0
/* Tells which verb a program called, from the header of its command in the uverbs ABI. */

#include <linux/nospec.h>
#include <linux/uaccess.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/ib_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

#include "verb_command.h"

/* It follows the dma-buf method in the kernels that have it. */
#define METHOD_REG_MR (UVERBS_METHOD_REG_DMABUF_MR + 1)

struct verb {
	u8 verb;
	u8 object;
};

struct method {
	u16 object_id;
	u16 method_id;
	struct verb verb;
};

#define VERB(name, type) { RESTRACK_VERB_##name, RESTRACK_OBJECT_TYPE_##type }

/* An extended command has the number of its plain form, if it has one. */
static const struct verb write_commands[] = {
	[IB_USER_VERBS_CMD_GET_CONTEXT] = VERB(GET_CONTEXT, CTX),
	[IB_USER_VERBS_CMD_ALLOC_PD] = VERB(ALLOC_PD, PD),
	[IB_USER_VERBS_CMD_DEALLOC_PD] = VERB(DEALLOC_PD, PD),
	[IB_USER_VERBS_CMD_CREATE_AH] = VERB(CREATE_AH, AH),
	[IB_USER_VERBS_CMD_DESTROY_AH] = VERB(DESTROY_AH, AH),
	[IB_USER_VERBS_CMD_REG_MR] = VERB(REG_MR, MR),
	[IB_USER_VERBS_CMD_REREG_MR] = VERB(REREG_MR, MR),
	[IB_USER_VERBS_CMD_DEREG_MR] = VERB(DEREG_MR, MR),
	[IB_USER_VERBS_CMD_ALLOC_MW] = VERB(ALLOC_MW, MW),
	[IB_USER_VERBS_CMD_DEALLOC_MW] = VERB(DEALLOC_MW, MW),
	[IB_USER_VERBS_CMD_CREATE_COMP_CHANNEL] = VERB(CREATE_COMP_CHANNEL, COMP_CHANNEL),
	[IB_USER_VERBS_CMD_CREATE_CQ] = VERB(CREATE_CQ, CQ),
	[IB_USER_VERBS_CMD_RESIZE_CQ] = VERB(RESIZE_CQ, CQ),
	[IB_USER_VERBS_CMD_DESTROY_CQ] = VERB(DESTROY_CQ, CQ),
	[IB_USER_VERBS_CMD_CREATE_QP] = VERB(CREATE_QP, QP),
	[IB_USER_VERBS_CMD_MODIFY_QP] = VERB(MODIFY_QP, QP),
	[IB_USER_VERBS_CMD_DESTROY_QP] = VERB(DESTROY_QP, QP),
	[IB_USER_VERBS_CMD_ATTACH_MCAST] = VERB(ATTACH_MCAST, QP),
	[IB_USER_VERBS_CMD_DETACH_MCAST] = VERB(DETACH_MCAST, QP),
	[IB_USER_VERBS_CMD_CREATE_SRQ] = VERB(CREATE_SRQ, SRQ),
	[IB_USER_VERBS_CMD_MODIFY_SRQ] = VERB(MODIFY_SRQ, SRQ),
	[IB_USER_VERBS_CMD_DESTROY_SRQ] = VERB(DESTROY_SRQ, SRQ),
	[IB_USER_VERBS_CMD_OPEN_XRCD] = VERB(OPEN_XRCD, XRCD),
	[IB_USER_VERBS_CMD_CLOSE_XRCD] = VERB(CLOSE_XRCD, XRCD),
	[IB_USER_VERBS_CMD_CREATE_XSRQ] = VERB(CREATE_SRQ, SRQ),
	[IB_USER_VERBS_CMD_OPEN_QP] = VERB(OPEN_QP, QP),
	[IB_USER_VERBS_EX_CMD_CREATE_FLOW] = VERB(CREATE_FLOW, FLOW),
	[IB_USER_VERBS_EX_CMD_DESTROY_FLOW] = VERB(DESTROY_FLOW, FLOW),
	[IB_USER_VERBS_EX_CMD_CREATE_WQ] = VERB(CREATE_WQ, WQ),
	[IB_USER_VERBS_EX_CMD_MODIFY_WQ] = VERB(MODIFY_WQ, WQ),
	[IB_USER_VERBS_EX_CMD_DESTROY_WQ] = VERB(DESTROY_WQ, WQ),
	[IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL] = VERB(CREATE_RWQ_IND_TABLE, RWQ_IND_TABLE),
	[IB_USER_VERBS_EX_CMD_DESTROY_RWQ_IND_TBL] = VERB(DESTROY_RWQ_IND_TABLE, RWQ_IND_TABLE),
	[IB_USER_VERBS_EX_CMD_MODIFY_CQ] = VERB(MODIFY_CQ, CQ),
};

static const struct method methods[] = {
	{ UVERBS_OBJECT_DEVICE, UVERBS_METHOD_GET_CONTEXT, VERB(GET_CONTEXT, CTX) },
	/* The second half of opening a device. */
	{ UVERBS_OBJECT_ASYNC_EVENT, UVERBS_METHOD_ASYNC_EVENT_ALLOC, VERB(GET_CONTEXT, CTX) },
	{ UVERBS_OBJECT_PD, UVERBS_METHOD_PD_DESTROY, VERB(DEALLOC_PD, PD) },
	{ UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_CREATE, VERB(CREATE_CQ, CQ) },
	{ UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_DESTROY, VERB(DESTROY_CQ, CQ) },
	{ UVERBS_OBJECT_QP, UVERBS_METHOD_QP_CREATE, VERB(CREATE_QP, QP) },
	{ UVERBS_OBJECT_QP, UVERBS_METHOD_QP_DESTROY, VERB(DESTROY_QP, QP) },
	{ UVERBS_OBJECT_SRQ, UVERBS_METHOD_SRQ_CREATE, VERB(CREATE_SRQ, SRQ) },
	{ UVERBS_OBJECT_SRQ, UVERBS_METHOD_SRQ_DESTROY, VERB(DESTROY_SRQ, SRQ) },
	{ UVERBS_OBJECT_MR, METHOD_REG_MR, VERB(REG_MR, MR) },
	{ UVERBS_OBJECT_MR, UVERBS_METHOD_REG_DMABUF_MR, VERB(REG_DMABUF_MR, MR) },
	{ UVERBS_OBJECT_MR, UVERBS_METHOD_DM_MR_REG, VERB(REG_DM_MR, MR) },
	{ UVERBS_OBJECT_MR, UVERBS_METHOD_ADVISE_MR, VERB(ADVISE_MR, MR) },
	{ UVERBS_OBJECT_MR, UVERBS_METHOD_MR_DESTROY, VERB(DEREG_MR, MR) },
	{ UVERBS_OBJECT_AH, UVERBS_METHOD_AH_DESTROY, VERB(DESTROY_AH, AH) },
	{ UVERBS_OBJECT_MW, UVERBS_METHOD_MW_DESTROY, VERB(DEALLOC_MW, MW) },
	{ UVERBS_OBJECT_XRCD, UVERBS_METHOD_XRCD_DESTROY, VERB(CLOSE_XRCD, XRCD) },
	{ UVERBS_OBJECT_WQ, UVERBS_METHOD_WQ_CREATE, VERB(CREATE_WQ, WQ) },
	{ UVERBS_OBJECT_WQ, UVERBS_METHOD_WQ_DESTROY, VERB(DESTROY_WQ, WQ) },
	{ UVERBS_OBJECT_FLOW, UVERBS_METHOD_FLOW_DESTROY, VERB(DESTROY_FLOW, FLOW) },
	{ UVERBS_OBJECT_DM, UVERBS_METHOD_DM_ALLOC, VERB(ALLOC_DM, DM) },
	{ UVERBS_OBJECT_DM, UVERBS_METHOD_DM_FREE, VERB(FREE_DM, DM) },
	{ UVERBS_OBJECT_RWQ_IND_TBL, UVERBS_METHOD_RWQ_IND_TBL_DESTROY,
	  VERB(DESTROY_RWQ_IND_TABLE, RWQ_IND_TABLE) },
};

static bool name_write_command(u32 number, const void __user *payload,
			       struct rt_verb_command *command)
{
	command->payload = payload;
	command->is_extended = number & IB_USER_VERBS_CMD_FLAG_EXTENDED;
	number &= IB_USER_VERBS_CMD_COMMAND_MASK;
	if (number >= ARRAY_SIZE(write_commands))
		return false;
	command->number = array_index_nospec(number, ARRAY_SIZE(write_commands));
	command->verb = write_commands[command->number].verb;
	command->object = write_commands[command->number].object;
	return command->verb;
}

static bool read_write(const struct rt_verb_call *call, struct rt_verb_command *command)
{
	u32 number = rt_argument(call->buffer, ib_uverbs_cmd_hdr, command);
	const void __user *payload = call->buffer + sizeof(struct ib_uverbs_cmd_hdr);

	/* An unreadable header would pass for command 0. */
	if (!rt_argument(call->buffer, ib_uverbs_cmd_hdr, in_words))
		return false;
	if (number & IB_USER_VERBS_CMD_FLAG_EXTENDED)
		payload += sizeof(struct ib_uverbs_ex_cmd_hdr);
	return name_write_command(number, payload, command);
}

static bool read_ioctl(const struct rt_verb_call *call, struct rt_verb_command *command)
{
	const struct ib_uverbs_ioctl_hdr __user *buffer = call->buffer;
	struct ib_uverbs_ioctl_hdr header;
	const struct method *method;
	u64 payload;

	if (copy_from_user_nofault(&header, buffer, sizeof(header)))
		return false;
	if (header.object_id == UVERBS_OBJECT_DEVICE &&
	    header.method_id == UVERBS_METHOD_INVOKE_WRITE) {
		payload = rt_method_argument(buffer, UVERBS_ATTR_CORE_IN);
		return name_write_command(rt_method_argument(buffer, UVERBS_ATTR_WRITE_CMD),
					  u64_to_user_ptr(payload), command);
	}

	for (method = methods; method < methods + ARRAY_SIZE(methods); method++) {
		if (method->object_id == header.object_id &&
		    method->method_id == header.method_id) {
			command->verb = method->verb.verb;
			command->object = method->verb.object;
			command->method = buffer;
			return true;
		}
	}
	return false;
}

/* Returns false unless the verb is one that creates, registers, modifies or destroys. */
bool rt_verb_command_read(const struct rt_verb_call *call, struct rt_verb_command *command)
{
	*command = (struct rt_verb_command){};
	return call->is_ioctl ? read_ioctl(call, command) : read_write(call, command);
}
