// SPDX-License-Identifier: GPL-2.0
#include "members.h"
#include "memory.h"

/* Guarded by the lock of its set. */
struct pair {
	struct rb_node node;
	u32 parent;
	u32 member;
};

#define to_pair(n) rb_entry(n, struct pair, node)

static u64 pair_key(u32 parent, u32 member)
{
	return (u64)parent << 32 | member;
}

static u64 node_key(const struct rb_node *node)
{
	return pair_key(to_pair(node)->parent, to_pair(node)->member);
}

static bool pair_less(struct rb_node *a, const struct rb_node *b)
{
	return node_key(a) < node_key(b);
}

static struct rb_node *first_from(struct rt_members *members, u64 key)
{
	struct rb_node *node = members->tree.rb_node, *best = NULL;

	while (node) {
		if (node_key(node) >= key) {
			best = node;
			node = node->rb_left;
		} else {
			node = node->rb_right;
		}
	}
	return best;
}

void rt_members_init(struct rt_members *members)
{
	spin_lock_init(&members->lock);
	members->tree = RB_ROOT;
}

int rt_members_add(struct rt_members *members, u32 parent, u32 member)
{
	struct pair *pair = rt_zalloc(sizeof(*pair), RT_GFP_HOOK);
	unsigned long flags;

	if (!pair)
		return -ENOMEM;
	pair->parent = parent;
	pair->member = member;

	spin_lock_irqsave(&members->lock, flags);
	rb_add(&pair->node, &members->tree, pair_less);
	spin_unlock_irqrestore(&members->lock, flags);
	return 0;
}

void rt_members_remove(struct rt_members *members, u32 parent, u32 member)
{
	u64 key = pair_key(parent, member);
	struct rb_node *node;
	unsigned long flags;

	spin_lock_irqsave(&members->lock, flags);
	node = first_from(members, key);
	if (node && node_key(node) == key) {
		rb_erase(node, &members->tree);
		rt_free(to_pair(node), sizeof(struct pair));
	}
	spin_unlock_irqrestore(&members->lock, flags);
}

/* Copies the parent's lowest members from @first on, and returns how many. */
size_t rt_members_read(struct rt_members *members, u32 parent, u32 first, u32 *found, size_t room)
{
	struct rb_node *node;
	unsigned long flags;
	size_t count = 0;

	spin_lock_irqsave(&members->lock, flags);
	for (node = first_from(members, pair_key(parent, first));
	     node && to_pair(node)->parent == parent && count < room; node = rb_next(node))
		found[count++] = to_pair(node)->member;
	spin_unlock_irqrestore(&members->lock, flags);
	return count;
}
