// SPDX-License-Identifier: GPL-2.0
/* The private structures of mlx5_ib. Each is confirmed by its own contents whenever it is read. */

#include "firmware.h"
#include "kernel/compat.h"
#include "layout.h"

struct pd_layout {
	struct ib_pd pd;
	u32 number;
	u16 user;
};

struct cq_layout {
	struct ib_cq cq;
	struct mlx5_core_cq core;
};

struct srq_layout {
	struct ib_srq srq;
	struct mlx5_core_rsc_common common;
	u32 number;
};

/* @id has the opcode that made the object above the object's number. */
struct devx_object_layout {
	const struct ib_device *ibdev;
	u64 id;
};

struct devx_umem_layout {
	void *core_device;
	struct ib_umem *umem;
	u32 command_size;
	u32 destroy_command[MLX5_ST_SZ_DW(destroy_umem_in)];
};

/* A completion that nobody waits for points to itself. */
static bool is_idle_completion(const struct completion *completion)
{
	return list_empty(&completion->wait.task_list);
}

bool rt_mlx5_pd_number(const struct ib_pd *pd, u32 *number)
{
	if (pd->device->ops.size_ib_pd != sizeof(struct pd_layout))
		return false;
	*number = container_of(pd, struct pd_layout, pd)->number;
	return true;
}

bool rt_mlx5_cq_number(const struct ib_cq *cq, u32 *number)
{
	const struct cq_layout *layout = container_of(cq, struct cq_layout, cq);

	if (cq->device->ops.size_ib_cq < sizeof(*layout) || !is_idle_completion(&layout->core.free))
		return false;
	*number = layout->core.cqn;
	return true;
}

bool rt_mlx5_srq_number(const struct ib_srq *srq, u32 *number)
{
	const struct srq_layout *layout = container_of(srq, struct srq_layout, srq);

	if (srq->device->ops.size_ib_srq < sizeof(*layout) ||
	    !is_idle_completion(&layout->common.free))
		return false;
	*number = layout->number;
	return true;
}

static bool is_umem_of(const struct ib_umem *umem, const struct ib_device *ibdev)
{
	return virt_addr_valid(umem) && rt_umem_device(umem) == ibdev;
}

/*
 * The ring is the first of the driver's words that points to a umem of this device. A later one
 * is for resizing, and may dangle. *@offset remembers the place, and starts as 0.
 */
struct ib_umem *rt_mlx5_cq_umem(const struct ib_cq *cq, size_t *offset)
{
	size_t known = READ_ONCE(*offset), at = known ?: sizeof(struct cq_layout);
	size_t end = known ? known + sizeof(void *) : cq->device->ops.size_ib_cq;
	struct ib_umem *umem;

	for (; at + sizeof(void *) <= end; at += sizeof(void *)) {
		umem = *(struct ib_umem **)((void *)cq + at);
		if (is_umem_of(umem, cq->device)) {
			WRITE_ONCE(*offset, at);
			return umem;
		}
	}
	return NULL;
}

bool rt_mlx5_devx_object(const struct ib_uobject *uobject, u16 *opcode, u32 *number)
{
	const struct devx_object_layout *layout = uobject->object;

	if (!layout || layout->ibdev != uobject->context->device)
		return false;
	*opcode = layout->id >> 32;
	*number = layout->id;
	return true;
}

struct ib_umem *rt_mlx5_devx_umem(const struct ib_uobject *uobject, u32 *number)
{
	const struct devx_umem_layout *layout = uobject->object;

	if (!layout || !is_umem_of(layout->umem, uobject->context->device) ||
	    layout->command_size != sizeof(layout->destroy_command) ||
	    MLX5_GET(destroy_umem_in, layout->destroy_command, opcode) != MLX5_CMD_OP_DESTROY_UMEM)
		return NULL;
	*number = MLX5_GET(destroy_umem_in, layout->destroy_command, umem_id);
	return layout->umem;
}

/* mlx5_core's device follows the ib_device, and begins with the parent that both have. */
void *rt_mlx5_core_device(const struct ib_device *ibdev)
{
	const struct device **core_device = *(const struct device ***)(ibdev + 1), *parent;

	return rt_peek(parent, *core_device) && parent == ibdev->dev.parent ? core_device : NULL;
}
