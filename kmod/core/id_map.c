// SPDX-License-Identifier: GPL-2.0
#include <linux/sched.h>
#include <linux/slab.h>

#include "id_map.h"

/* Past this many, each new leaf reaps some itself, so memory is bounded however late a tidy is. */
#define MAX_EMPTIED 256

static struct kmem_cache *leaf_cache;

int rt_id_maps_start(void)
{
	leaf_cache = kmem_cache_create("restrack_leaf", sizeof(struct rt_leaf), 0, 0, NULL);
	return leaf_cache ? 0 : -ENOMEM;
}

void rt_id_maps_stop(void)
{
	kmem_cache_destroy(leaf_cache);
}

/* @map starts zeroed. */
void rt_id_map_init(struct rt_id_map *map)
{
	xa_init_flags(&map->leaves, XA_FLAGS_LOCK_IRQ);
}

/* For a map that nobody can reach any more. Its entries are the caller's to free. */
void rt_id_map_destroy(struct rt_id_map *map)
{
	struct rt_leaf *leaf;
	unsigned long index;

	xa_for_each(&map->leaves, index, leaf)
		kmem_cache_free(leaf_cache, leaf);
	xa_destroy(&map->leaves);
}

static void free_leaf(struct rcu_head *rcu)
{
	kmem_cache_free(leaf_cache, container_of(rcu, struct rt_leaf, rcu));
}

/* Takes one leaf off the queue, and frees it unless it has been filled again. */
static void reap_one(struct rt_id_map *map)
{
	struct llist_node *node = llist_del_first(&map->emptied);
	struct rt_leaf *leaf;
	int state, next;

	lockdep_assert_held(&map->leaves.xa_lock);

	if (!node)
		return;
	atomic_dec(&map->emptied_count);
	leaf = container_of(node, struct rt_leaf, queued);
	state = atomic_read(&leaf->state);
	do {
		next = state == RT_LEAF_QUEUED ? RT_LEAF_DEAD : state - RT_LEAF_QUEUED;
	} while (!atomic_try_cmpxchg(&leaf->state, &state, next));
	if (next != RT_LEAF_DEAD)
		return;

	if (*rt_recent_leaf(map, leaf->index) == leaf)
		WRITE_ONCE(*rt_recent_leaf(map, leaf->index), NULL);
	__xa_erase(&map->leaves, leaf->index);
	call_srcu(&rt_srcu, &leaf->rcu, free_leaf);
}

/* Frees the empty leaves. May sleep. */
void rt_id_map_tidy(struct rt_id_map *map)
{
	int left;

	for (left = atomic_read(&map->emptied_count); left > 0; left--) {
		xa_lock_irq(&map->leaves);
		reap_one(map);
		xa_unlock_irq(&map->leaves);
		cond_resched();
	}
}

void rt_leaf_emptied(struct rt_id_map *map, struct rt_leaf *leaf)
{
	if (atomic_cmpxchg(&leaf->state, 0, RT_LEAF_QUEUED))
		return;
	atomic_inc(&map->emptied_count);
	llist_add(&leaf->queued, &map->emptied);
}

static struct rt_leaf *add_leaf(struct rt_id_map *map, unsigned long index)
{
	struct rt_leaf *leaf = kmem_cache_zalloc(leaf_cache, RT_GFP_HOOK);

	lockdep_assert_held(&map->leaves.xa_lock);

	if (!leaf)
		return NULL;
	leaf->index = index;
	/* With these flags it never lets go of the lock. */
	if (xa_is_err(__xa_store(&map->leaves, index, leaf, RT_GFP_HOOK))) {
		kmem_cache_free(leaf_cache, leaf);
		return NULL;
	}
	/* It is found here with no lock, and must be found whole. */
	smp_store_release(rt_recent_leaf(map, index), leaf);
	return leaf;
}

/* Returns the leaf with one more entry counted, or NULL when there is no memory. */
struct rt_leaf *rt_leaf_create(struct rt_id_map *map, unsigned long index)
{
	struct rt_leaf *leaf;
	unsigned long flags;

	xa_lock_irqsave(&map->leaves, flags);
	leaf = xa_load(&map->leaves, index) ?: add_leaf(map, index);
	if (leaf)
		atomic_add(RT_LEAF_ENTRY, &leaf->state);
	if (atomic_read(&map->emptied_count) > MAX_EMPTIED) {
		reap_one(map);
		reap_one(map);
	}
	xa_unlock_irqrestore(&map->leaves, flags);
	return leaf;
}

/* Returns the entry that the id had, if any, or -ENOMEM as a pointer. */
void *rt_id_map_replace(struct rt_id_map *map, unsigned long id, void *entry)
{
	struct rt_leaf *leaf;
	void *old;
	int error;

	while ((error = rt_id_map_insert(map, id, entry)) == -EBUSY) {
		leaf = rt_leaf_of(map, id);
		old = leaf ? READ_ONCE(leaf->slots[id % RT_LEAF_SLOTS]) : NULL;
		if (old && cmpxchg(&leaf->slots[id % RT_LEAF_SLOTS], old, entry) == old)
			return old;
	}
	return ERR_PTR(error);
}

/* The first leaf with entries that has ids from *@id to @last. Moves *@id on to it. */
static struct rt_leaf *next_leaf(struct rt_id_map *map, unsigned long *id, unsigned long last)
{
	unsigned long index = *id >> RT_LEAF_BITS;
	struct rt_leaf *leaf;

	rt_assert_srcu();

	while ((leaf = xa_find(&map->leaves, &index, last >> RT_LEAF_BITS, XA_PRESENT)) &&
	       atomic_read(&leaf->state) < RT_LEAF_ENTRY)
		index++;
	*id = max(*id, index << RT_LEAF_BITS);
	return leaf;
}

/* As rt_id_map_read(), but leaves *@next after the last id that it has looked at. */
static size_t read_from(struct rt_id_map *map, unsigned long *next, unsigned long last,
			void **found, size_t room)
{
	struct rt_leaf *leaf;
	unsigned long id, end;
	size_t count = 0;

	while (count < room && *next <= last && (leaf = next_leaf(map, next, last))) {
		end = min(*next | (RT_LEAF_SLOTS - 1), last);
		for (id = *next; id <= end && count < room; id++) {
			found[count] = READ_ONCE(leaf->slots[id % RT_LEAF_SLOTS]);
			count += !!found[count];
		}
		*next = id;
	}
	return count;
}

/* Finds the entries with the lowest ids from @first to @last, and returns how many. */
size_t rt_id_map_read(struct rt_id_map *map, unsigned long first, unsigned long last, void **found,
		      size_t room)
{
	return read_from(map, &first, last, found, room);
}

/* The first entry from *@id to @last, if there is one. Moves *@id on to it. */
void *rt_id_map_find(struct rt_id_map *map, unsigned long *id, unsigned long last)
{
	void *entry;

	if (!read_from(map, id, last, &entry, 1))
		return NULL;
	--*id;
	return entry;
}
