// SPDX-License-Identifier: GPL-2.0
/* The private part of a cm_id, whose layout a scratch cm_id confirms. */

#include <linux/slab.h>
#include <net/net_namespace.h>

#include "cm_layout.h"

/*
 * The end of rdma_id_private, from 5.15 to 7.3. The links before it have grown in number. Its
 * locks are spelled out because their sizes follow the kernel's configuration.
 */
struct cm_id_layout {
	int is_internal;
	u32 state;
	spinlock_t spinlock;	/* never taken */
	struct mutex first_mutex;	/* never taken */
	struct completion completion;
	refcount_t references;
	struct mutex second_mutex;	/* never taken */
	int limits[2];
	void *query;
	int query_number;
	void *transport;
	u32 keys[2];
	u32 qp_num;
	u32 options;
	u8 settings[12];
	struct rdma_restrack_entry entry;
};

/* Written under the mutex of cm_module.c, while rdma_cm is held or has no cm_ids. */
static size_t cm_entry_offset;
static enum restrack_layout_state cm_layout = RESTRACK_LAYOUT_STATE_UNUSED;

static int ignore_cm_event(struct rdma_cm_id *id, struct rdma_cm_event *event)
{
	return 0;
}

/* The entry is recognized by the name that it was given, so it is found in any layout. */
static size_t find_cm_entry(struct rdma_cm_id *id, const char *name)
{
	const struct rdma_restrack_entry *entry;
	size_t offset, size = ksize(id);

	for (offset = sizeof(*id); offset + sizeof(*entry) <= size; offset += sizeof(void *)) {
		entry = (void *)id + offset;
		if (entry->kern_name == name && entry->type == RDMA_RESTRACK_CM_ID)
			return offset;
	}
	return 0;
}

static const struct cm_id_layout *layout_at(const struct rdma_cm_id *id, size_t entry_offset)
{
	return (const void *)id + entry_offset - offsetof(struct cm_id_layout, entry);
}

/* qp_num can't be set without a device, so its place is confirmed by the options that follow it. */
static bool cm_layout_fits(const struct rt_cm_calls *calls, struct rdma_cm_id *id, size_t offset)
{
	const struct cm_id_layout *layout = layout_at(id, offset);
	struct sockaddr_in any = { .sin_family = AF_INET };

	if (layout->state != RESTRACK_CM_STATE_IDLE || layout->qp_num || layout->options)
		return false;
	if ((*calls->set_afonly)(id, 1) || !layout->options || layout->qp_num)
		return false;
	return !(*calls->bind)(id, (struct sockaddr *)&any) &&
	       layout->state == RESTRACK_CM_STATE_ADDR_BOUND;
}

/* The scratch cm_id never gets a device, so it is listed nowhere and sends nothing. */
int rt_cm_layout_confirm(const struct rt_cm_calls *calls)
{
	static const char name[] = KBUILD_MODNAME;
	struct rdma_cm_id *id;
	size_t offset;

	WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_UNKNOWN);
	if (!calls->create || !calls->set_afonly || !calls->bind || !calls->destroy)
		return -ENOENT;
	id = (*calls->create)(&init_net, ignore_cm_event, NULL, RDMA_PS_TCP, IB_QPT_RC, name);
	if (IS_ERR(id))
		return PTR_ERR(id);

	offset = find_cm_entry(id, name);
	WRITE_ONCE(cm_entry_offset, offset);
	if (offset >= sizeof(*id) + offsetof(struct cm_id_layout, entry) &&
	    cm_layout_fits(calls, id, offset))
		WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_CONFIRMED);
	(*calls->destroy)(id);
	return 0;
}

void rt_cm_layout_forget(void)
{
	WRITE_ONCE(cm_entry_offset, 0);
	WRITE_ONCE(cm_layout, RESTRACK_LAYOUT_STATE_UNUSED);
}

enum restrack_layout_state rt_cm_layout_state(void)
{
	return READ_ONCE(cm_layout);
}

/* NULL until a scratch cm_id has shown where the entry lies. */
struct rdma_cm_id *rt_cm_id_of(const struct rdma_restrack_entry *entry)
{
	size_t offset = READ_ONCE(cm_entry_offset);

	return offset ? (void *)entry - offset : NULL;
}

struct rdma_restrack_entry *rt_cm_id_entry(const struct rdma_cm_id *id)
{
	size_t offset = READ_ONCE(cm_entry_offset);

	return offset ? (void *)id + offset : NULL;
}

bool rt_cm_id_read(const struct rdma_cm_id *id, u32 *state, u32 *qp_num)
{
	size_t offset = READ_ONCE(cm_entry_offset);
	const struct cm_id_layout *layout = layout_at(id, offset);

	if (!offset || rt_cm_layout_state() != RESTRACK_LAYOUT_STATE_CONFIRMED)
		return false;
	*state = READ_ONCE(layout->state);
	*qp_num = READ_ONCE(layout->qp_num);
	return true;
}
