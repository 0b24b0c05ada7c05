/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_ID_MAP_H
#define RT_CORE_ID_MAP_H

/*
 * From ids up to LONG_MAX to pointers, in order. An xarray of the entries would take its lock for
 * each change, and build and tear down a branch for an entry that comes and goes alone. This is an
 * xarray of leaves, whose slots change without a lock. It works in any context, and needs rt_srcu.
 */

#include <linux/hash.h>
#include <linux/llist.h>
#include <linux/xarray.h>

#include "memory.h"

#define RT_LEAF_BITS 6
#define RT_LEAF_SLOTS BIT(RT_LEAF_BITS)
#define RT_RECENT_LEAF_BITS 3

/* A leaf's state counts its entries in steps of RT_LEAF_ENTRY. */
enum { RT_LEAF_DEAD = -1, RT_LEAF_QUEUED = 1, RT_LEAF_ENTRY = 2 };

/**
 * struct rt_leaf - the slots of consecutive ids
 * @index: those ids without their low bits
 * @queued: in its map's queue, while @state says so
 * @rcu: for freeing after readers
 * @state: see above; needs no lock
 * @slots: changed by cmpxchg()
 */
struct rt_leaf {
	unsigned long index;
	struct llist_node queued;
	struct rcu_head rcu;
	atomic_t state;
	void *slots[RT_LEAF_SLOTS];
};

/**
 * struct rt_id_map - the map
 * @recent: the newest leaves, by a hash of their index; changed under the lock of @leaves
 * @leaves: all of them. Its lock, taken with interrupts off, is the innermost of all.
 * @emptied: a queue of the leaves that have been empty, and are freed if they are found so
 * @emptied_count: how many they are
 */
struct rt_id_map {
	struct rt_leaf *recent[1 << RT_RECENT_LEAF_BITS];
	struct xarray leaves;
	struct llist_head emptied;
	atomic_t emptied_count;
};

int rt_id_maps_start(void);
void rt_id_maps_stop(void);

void rt_id_map_init(struct rt_id_map *map);
void rt_id_map_destroy(struct rt_id_map *map);
void rt_id_map_tidy(struct rt_id_map *map);
void *rt_id_map_replace(struct rt_id_map *map, unsigned long id, void *entry);
void *rt_id_map_find(struct rt_id_map *map, unsigned long *id, unsigned long last);
size_t rt_id_map_read(struct rt_id_map *map, unsigned long first, unsigned long last, void **found,
		      size_t room);

struct rt_leaf *rt_leaf_create(struct rt_id_map *map, unsigned long index);
void rt_leaf_emptied(struct rt_id_map *map, struct rt_leaf *leaf);

#define rt_id_map_for_each(map, id, entry) \
	for (id = 0; (entry = rt_id_map_find(map, &id, LONG_MAX)); id++)

static inline struct rt_leaf **rt_recent_leaf(struct rt_id_map *map, unsigned long index)
{
	return &map->recent[hash_long(index, RT_RECENT_LEAF_BITS)];
}

static __always_inline struct rt_leaf *rt_leaf_of(struct rt_id_map *map, unsigned long id)
{
	unsigned long index = id >> RT_LEAF_BITS;
	struct rt_leaf *leaf = READ_ONCE(*rt_recent_leaf(map, index));

	rt_assert_srcu();

	return likely(leaf && leaf->index == index) ? leaf : xa_load(&map->leaves, index);
}

static __always_inline void rt_leaf_put(struct rt_id_map *map, struct rt_leaf *leaf)
{
	if (unlikely(atomic_sub_and_test(RT_LEAF_ENTRY, &leaf->state)))
		rt_leaf_emptied(map, leaf);
}

static __always_inline void *rt_id_map_load(struct rt_id_map *map, unsigned long id)
{
	struct rt_leaf *leaf = rt_leaf_of(map, id);

	return leaf ? READ_ONCE(leaf->slots[id % RT_LEAF_SLOTS]) : NULL;
}

/* Returns -EBUSY if the id has an entry, or -ENOMEM. Success is a full barrier. */
static __always_inline int rt_id_map_insert(struct rt_id_map *map, unsigned long id, void *entry)
{
	struct rt_leaf *leaf = rt_leaf_of(map, id);

	if (unlikely(!leaf || !atomic_add_unless(&leaf->state, RT_LEAF_ENTRY, RT_LEAF_DEAD))) {
		leaf = rt_leaf_create(map, id >> RT_LEAF_BITS);
		if (!leaf)
			return -ENOMEM;
	}
	if (likely(!cmpxchg(&leaf->slots[id % RT_LEAF_SLOTS], NULL, entry)))
		return 0;
	rt_leaf_put(map, leaf);
	return -EBUSY;
}

/* Returns false, and does nothing, unless the id has this very entry. */
static __always_inline bool rt_id_map_remove(struct rt_id_map *map, unsigned long id, void *entry)
{
	struct rt_leaf *leaf = rt_leaf_of(map, id);

	if (unlikely(!leaf || cmpxchg(&leaf->slots[id % RT_LEAF_SLOTS], entry, NULL) != entry))
		return false;
	rt_leaf_put(map, leaf);
	return true;
}

#endif
