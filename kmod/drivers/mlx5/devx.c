// SPDX-License-Identifier: GPL-2.0
/*
 * Follows the objects that programs make through DEVX, by sending firmware commands of their
 * own. The RDMA core has no struct for these, only a uobject, which is each record's handle.
 */

#include <rdma/mlx5_user_ioctl_cmds.h>
#include <rdma/uverbs_std_types.h>

#include "causes.h"
#include "core/table.h"
#include "devx.h"
#include "devx_objects.h"
#include "firmware.h"
#include "kernel/peek.h"
#include "layout.h"
#include "lives.h"
#include "objects/error.h"
#include "objects/unlisted.h"
#include "objects/verb_call.h"
#include "rings.h"

/* Places in CREATE_CQ that the kernel's header leaves unnamed. */
#define CQ_UMEM_OFFSET 80
#define CQ_UMEM_ID 88

static u16 type_of(const struct ib_uobject *uobject)
{
	return uobj_get_object_id((struct ib_uobject *)uobject);
}

/* Whether it is an object that can't be adopted. It may be being destroyed. */
bool rt_devx_is_hidden(const struct ib_uobject *uobject)
{
	const struct ib_qp *qp = READ_ONCE(uobject->object);
	struct rdma_restrack_entry entry;
	enum ib_qp_type type;

	if (type_of(uobject) == UVERBS_OBJECT_QP)
		return qp && rt_peek(type, qp->qp_type) && type == IB_QPT_DRIVER &&
		       rt_peek(entry, qp->res) && (entry.no_track || !entry.id);
	return type_of(uobject) == MLX5_IB_OBJECT_DEVX_OBJ ||
	       type_of(uobject) == MLX5_IB_OBJECT_DEVX_UMEM;
}

/* The core has copied the command into the kernel, so the program can't change it any more. */
static void read_command(const struct uverbs_attr_bundle *attrs, u16 id,
			 struct rt_devx_command *command)
{
	const void *in = uverbs_attr_get_alloced_ptr(attrs, id);

	memset(command, 0, sizeof(*command));
	if (!IS_ERR(in))
		memcpy(command, in,
		       min_t(size_t, sizeof(*command), uverbs_attr_get_len(attrs, id)));
}

static void begin_description(const struct ib_uobject *uobject, enum restrack_kind kind, u32 id,
			      struct rt_description *description)
{
	struct rt_row *row = &description->row;

	description->handle = uobject;
	description->key = NULL;
	description->id = id;
	description->flags = RT_RECORD_UNLISTED;
	description->announce = true;
	description->creator = (struct rt_creator){ .thread = current };
	rt_row_init_object(row, kind, id);
	rt_row_set(row, RESTRACK_A_CTXN, uobject->context->res.id);
	rt_row_set_flag(row, RESTRACK_A_DEVX, true);
}

/* A ring whose entries are compressed, or collapsed into one, can't be followed. */
static void add_ring(struct rt_mlx5 *adapter, const struct ib_uobject *uobject,
		     const struct rt_devx_command *command, u32 cqn)
{
	const void *in = command->words, *cqc = MLX5_ADDR_OF(create_cq_in, in, cq_context);
	struct rt_ring_place place = {
		.memory = be32_to_cpup(in + CQ_UMEM_ID),
		.offset = be64_to_cpup(in + CQ_UMEM_OFFSET),
		.count = BIT(MLX5_GET(cqc, cqc, log_cq_size)),
		.stride = MLX5_GET(cqc, cqc, cqe_sz) ? 2 * RT_CQE_SIZE : RT_CQE_SIZE,
	};

	if (!MLX5_GET(cqc, cqc, cqe_comp_en) && !MLX5_GET(cqc, cqc, cc))
		rt_rings_add_in_memory(adapter, cqn, uobject->context, &place);
}

static void add_object(struct rt_mlx5 *adapter, const struct uverbs_attr_bundle *attrs)
{
	const struct ib_uobject *uobject =
		uverbs_attr_get_uobject(attrs, MLX5_IB_ATTR_DEVX_OBJ_CREATE_HANDLE);
	struct rt_description description;
	struct rt_devx_command command;
	enum restrack_kind kind;
	u32 number;
	u16 opcode;

	read_command(attrs, MLX5_IB_ATTR_DEVX_OBJ_CREATE_CMD_IN, &command);
	if (!rt_mlx5_devx_object(uobject, &opcode, &number) || opcode != rt_devx_opcode(&command))
		return;
	kind = rt_devx_kind(opcode);
	if (!kind)
		return;

	begin_description(uobject, kind, rt_devx_id(opcode, number), &description);
	description.flags |= RT_RECORD_UNCOUNTED;
	rt_devx_describe(adapter->device, &command, number, &description.row);
	if (kind == RESTRACK_KIND_CQ || kind == RESTRACK_KIND_SRQ)
		description.key = rt_mlx5_key(number);
	if (kind == RESTRACK_KIND_CQ)
		add_ring(adapter, uobject, &command, number);
	if (opcode == MLX5_CMD_OP_CREATE_QP) {
		description.flags |= RT_RECORD_CHANGING;
		rt_lives_watch(adapter, &description, uobject->context);
	}
	rt_table_add(adapter->device, &description, RT_GFP_HOOK);
}

static void add_umem(struct rt_mlx5 *adapter, const struct uverbs_attr_bundle *attrs)
{
	const struct ib_uobject *uobject =
		uverbs_attr_get_uobject(attrs, MLX5_IB_ATTR_DEVX_UMEM_REG_HANDLE);
	struct rt_description description;
	struct ib_umem *umem;
	u32 number;

	umem = rt_mlx5_devx_umem(uobject, &number);
	if (!umem)
		return;
	begin_description(uobject, RESTRACK_KIND_UMEM, number, &description);
	rt_row_set(&description.row, RESTRACK_A_MRLEN, umem->length);
	rt_row_set_flag(&description.row, RESTRACK_A_PEER_MEMORY, rt_umem_is_peer(umem));
	rt_row_set_if(&description.row, RESTRACK_A_PINNED_BYTES,
		      !rt_umem_is_dmabuf(umem) && !rt_umem_is_peer(umem),
		      ib_umem_num_pages(umem) << PAGE_SHIFT);
	rt_rings_add_memory(adapter, number, umem, uobject->context);
	rt_table_add(adapter->device, &description, RT_GFP_HOOK);
}

int rt_devx_on_call(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	*(struct rt_devx_call *)instance->data = (struct rt_devx_call){ rt_call_argument(regs, 0) };
	return 0;
}

/* The uobject isn't committed yet, so no other thread can reach it. */
static void on_added(struct kretprobe_instance *instance, struct pt_regs *regs,
		     void (*add)(struct rt_mlx5 *adapter, const struct uverbs_attr_bundle *attrs))
{
	const struct rt_devx_call *call = (void *)instance->data;
	const struct rt_hook *hook = rt_hook_of(instance);
	struct rt_mlx5 *adapter;
	int srcu;

	if ((int)regs_return_value(regs) || !hook || !rt_hook_is_armed(hook - 1))
		return;
	srcu = srcu_read_lock(&rt_srcu);
	adapter = rt_mlx5_find(call->attrs->context->device);
	if (adapter)
		add(adapter, call->attrs);
	srcu_read_unlock(&rt_srcu, srcu);
}

int rt_devx_on_created(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	on_added(instance, regs, add_object);
	return 0;
}

int rt_devx_on_pinned(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	on_added(instance, regs, add_umem);
	return 0;
}

static void remove_object(struct rt_mlx5 *adapter, const struct ib_uobject *uobject,
			  enum rdma_remove_reason why)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	struct rt_verb_call *call = rt_current_verb_call();
	struct rt_record *record;
	u32 number;
	u16 opcode;

	if (!rt_mlx5_devx_object(uobject, &opcode, &number) || !rt_devx_kind(opcode))
		return;
	if (call)
		call->driver_note = opcode;
	record = rt_table_find(adapter->device, rt_devx_kind(opcode), rt_devx_id(opcode, number),
			       uobject);
	if (opcode == MLX5_CMD_OP_CREATE_CQ)
		rt_rings_remove(adapter, number, &reader);
	if (opcode == MLX5_CMD_OP_CREATE_QP && record)
		rt_causes_conclude(adapter, record, true);
	if (opcode == MLX5_CMD_OP_CREATE_QP)
		rt_lives_forget(adapter, number, uobject);
	if (record)
		rt_unlisted_remove(adapter->device, record, why);
}

static void remove_umem(struct rt_mlx5 *adapter, const struct ib_uobject *uobject,
			enum rdma_remove_reason why)
{
	struct rt_record *record;
	u32 number;

	if (!rt_mlx5_devx_umem(uobject, &number))
		return;
	rt_rings_remove_memory(adapter, number);
	record = rt_table_find(adapter->device, RESTRACK_KIND_UMEM, number, uobject);
	if (record)
		rt_unlisted_remove(adapter->device, record, why);
}

static void on_removal(const struct rt_hit *hit,
		       void (*remove)(struct rt_mlx5 *adapter, const struct ib_uobject *uobject,
				      enum rdma_remove_reason why))
{
	const struct ib_uobject *uobject = rt_entry_argument(hit, 0);
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = rt_mlx5_find(uobject->context->device);

	if (adapter)
		remove(adapter, uobject, (u32)rt_entry_number(hit, 1));
	srcu_read_unlock(&rt_srcu, srcu);
}

void rt_devx_on_destroy(const struct rt_hit *hit)
{
	on_removal(hit, remove_object);
}

void rt_devx_on_unpin(const struct rt_hit *hit)
{
	on_removal(hit, remove_umem);
}

/*
 * The record of the QP or CQ that a command modifies, which may have been made through verbs.
 * It is found by the uobject: the number in the command is only checked later, and can be any.
 */
static struct rt_record *find_modified(struct rt_mlx5 *adapter,
				       const struct uverbs_attr_bundle *attrs,
				       enum restrack_kind kind)
{
	const struct ib_uobject *uobject =
		uverbs_attr_get_uobject(attrs, MLX5_IB_ATTR_DEVX_OBJ_MODIFY_HANDLE);
	const struct rdma_restrack_entry *entry = NULL;
	u32 number;
	u16 opcode;

	if (type_of(uobject) == UVERBS_OBJECT_QP && kind == RESTRACK_KIND_QP)
		entry = &((struct ib_qp *)uobject->object)->res;
	else if (type_of(uobject) == UVERBS_OBJECT_CQ && kind == RESTRACK_KIND_CQ)
		entry = &((struct ib_cq *)uobject->object)->res;
	if (entry)
		return rt_table_find(adapter->device, kind, entry->id, entry);

	if (type_of(uobject) != MLX5_IB_OBJECT_DEVX_OBJ ||
	    !rt_mlx5_devx_object(uobject, &opcode, &number) || rt_devx_kind(opcode) != kind)
		return NULL;
	return rt_table_find(adapter->device, kind, rt_devx_id(opcode, number), uobject);
}

static void begin_modification(struct rt_mlx5 *adapter, struct rt_devx_call *call)
{
	struct rt_devx_command command;
	struct rt_record *qp;
	u32 state;

	read_command(call->attrs, MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_IN, &command);
	if (!rt_devx_next_state(rt_devx_opcode(&command), &state))
		return;
	qp = find_modified(adapter, call->attrs, RESTRACK_KIND_QP);
	if (!qp)
		return;
	rt_verb_note_object(qp->id, 0);
	if (state == IB_QPS_RESET || state == IB_QPS_ERR)
		rt_causes_conclude(adapter, qp, false);
	if (state == IB_QPS_ERR)
		call->explains_error = !xchg(&qp->error_explained, true);
}

static void change_qp(struct rt_mlx5 *adapter, struct rt_record *qp,
		      const struct rt_devx_command *command, u32 state)
{
	u64 type = IB_QPT_DRIVER, port = 0;
	struct rt_row change;

	rt_record_get(qp, RESTRACK_A_QP_TYPE, &type);
	if (type != IB_QPT_DRIVER && type != IB_QPT_UD)
		rt_record_get(qp, RESTRACK_A_PORT, &port);
	rt_lives_follow_state(adapter, qp, state);
	rt_row_init(&change, RESTRACK_KIND_QP);
	rt_row_set(&change, RESTRACK_A_QP_STATE, state);
	rt_devx_describe_change(adapter->device, command, port, &change);
	rt_table_change(adapter->device, qp, &change, NULL);
}

/* The new ring isn't followed, so the states of the CQ's QPs are unconfirmed from here on. */
static void resize_cq(struct rt_mlx5 *adapter, struct rt_record *cq,
		      const struct rt_devx_command *command)
{
	struct rt_ring_reader reader = rt_causes_reader(adapter);
	struct rt_row change;

	if (cq->key)
		rt_rings_remove(adapter, xa_to_value(cq->key), &reader);
	rt_row_init(&change, RESTRACK_KIND_CQ);
	rt_row_set(&change, RESTRACK_A_CQE,
		   BIT(MLX5_GET(modify_cq_in, command->words, cq_context.log_cq_size)));
	rt_table_change(adapter->device, cq, &change, NULL);
}

static void end_modification(struct rt_mlx5 *adapter, const struct rt_devx_call *call, int error)
{
	struct rt_devx_command command;
	struct rt_record *record;
	u32 state;

	read_command(call->attrs, MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_IN, &command);
	if (rt_devx_next_state(rt_devx_opcode(&command), &state)) {
		record = find_modified(adapter, call->attrs, RESTRACK_KIND_QP);
		if (record && !error)
			change_qp(adapter, record, &command, state);
		else if (record && call->explains_error)
			WRITE_ONCE(record->error_explained, false);
	} else if (!error && rt_devx_opcode(&command) == MLX5_CMD_OP_MODIFY_CQ &&
		   MLX5_GET(modify_cq_in, command.words, op_mod) == MLX5_CQ_OPMOD_RESIZE) {
		record = find_modified(adapter, call->attrs, RESTRACK_KIND_CQ);
		if (record)
			resize_cq(adapter, record, &command);
	}
}

int rt_devx_on_modify(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	struct rt_devx_call *call = (void *)instance->data;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter;

	rt_devx_on_call(instance, regs);
	adapter = rt_mlx5_find(call->attrs->context->device);
	if (adapter)
		begin_modification(adapter, call);
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}

int rt_devx_on_modified(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	const struct rt_devx_call *call = (void *)instance->data;
	int srcu = srcu_read_lock(&rt_srcu);
	struct rt_mlx5 *adapter = rt_mlx5_find(call->attrs->context->device);

	if (adapter)
		end_modification(adapter, call, regs_return_value(regs));
	srcu_read_unlock(&rt_srcu, srcu);
	return 0;
}
