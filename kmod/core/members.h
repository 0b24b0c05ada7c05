/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_MEMBERS_H
#define RT_CORE_MEMBERS_H

#include <linux/rbtree.h>
#include <linux/spinlock.h>

/**
 * struct rt_members - which objects belong to which parent, such as QPs to an SRQ
 * @lock: guards @tree; nests inside an owner's lock
 * @tree: pairs of numbers, by parent and then by member
 *
 * Pairs name their parent by number, so a QP can be recorded before its parent is.
 */
struct rt_members {
	spinlock_t lock;	/* see above */
	struct rb_root tree;
};

void rt_members_init(struct rt_members *members);
int rt_members_add(struct rt_members *members, u32 parent, u32 member);
void rt_members_remove(struct rt_members *members, u32 parent, u32 member);
size_t rt_members_read(struct rt_members *members, u32 parent, u32 first, u32 *found, size_t room);

#endif
