// SPDX-License-Identifier: GPL-2.0
/*
 * An adapter's rings, for as long as their memory is pinned. Each way in which the driver
 * releases that memory begins with a plain hook, which detaches the ring under its lock.
 */

#include "core/memory.h"
#include "layout.h"
#include "rings.h"

/* Memory that a program has pinned through DEVX. Under the adapter's lock. */
struct memory {
	struct ib_umem *umem;
	const void *context;
	struct list_head rings;
};

/* The private kinds of uobject begin with the public one. */
static const struct ib_uobject *uobject_of(const struct ib_cq *cq)
{
	return (const void *)cq->uobject;
}

static void free_ring(struct rcu_head *rcu)
{
	struct rt_ring *ring = container_of(rcu, struct rt_ring, rcu);

	rt_ring_forget_errors(ring);
	rt_free(ring, sizeof(*ring));
}

static void discard(struct rt_mlx5 *adapter, struct rt_ring *ring)
{
	lockdep_assert_held(&adapter->lock);

	spin_lock(&ring->lock);
	ring->cq = NULL;
	rt_ring_detach(ring);
	spin_unlock(&ring->lock);
	list_del(&ring->sibling);
	call_srcu(&rt_srcu, &ring->rcu, free_ring);
}

/* Returns NULL if there is no memory. Without a ring, its QPs' states are unconfirmed. */
static struct rt_ring *create(struct rt_mlx5 *adapter, u32 cqn, const void *context)
{
	struct rt_ring *ring = rt_zalloc(sizeof(*ring), RT_GFP_HOOK), *old;

	lockdep_assert_held(&adapter->lock);

	if (!ring)
		return NULL;
	spin_lock_init(&ring->lock);
	INIT_LIST_HEAD(&ring->sibling);
	ring->serial = ++adapter->last_serial ?: ++adapter->last_serial;
	ring->context = context;
	old = rt_id_map_replace(&adapter->rings, cqn, ring);
	if (IS_ERR(old)) {
		rt_free(ring, sizeof(*ring));
		return NULL;
	}
	if (old)
		discard(adapter, old);
	return ring;
}

static void attach_to_cq(struct rt_mlx5 *adapter, struct rt_ring *ring, bool is_new)
{
	struct ib_umem *umem = rt_mlx5_cq_umem(ring->cq, &adapter->umem_offset);
	u32 count = ring->cq->cqe + 1;

	if (!umem || (umem->length != (size_t)count * 64 && umem->length != (size_t)count * 128) ||
	    !rt_ring_attach(ring, umem, 0, count, umem->length / count, is_new))
		ring->cq = NULL;
}

/*
 * A resize holds the CQ's uobject from before its hook until the memory has been replaced. So
 * if nobody holds it, the memory is good, and the hook of any later resize waits for our lock.
 */
static void attach_if_unused(struct rt_mlx5 *adapter, struct rt_ring *ring)
{
	lockdep_assert_held(&ring->lock);

	if (!ring->entries.count && ring->cq && !atomic_read_acquire(&uobject_of(ring->cq)->usecnt))
		attach_to_cq(adapter, ring, false);
}

/* An adopted CQ must be pinned. One whose destruction has begun gets no ring. */
void rt_rings_add_cq(struct rt_mlx5 *adapter, struct ib_cq *cq, u32 cqn, bool adopted)
{
	const struct ib_uobject *uobject = uobject_of(cq);
	struct rt_ring *ring;

	spin_lock(&adapter->lock);
	ring = rt_id_map_load(&adapter->rings, cqn);
	if (adopted && (ring || atomic_read(&uobject->usecnt) == -1))
		ring = NULL;
	else
		ring = create(adapter, cqn, uobject->context);
	if (ring) {
		spin_lock(&ring->lock);
		ring->cq = cq;
		ring->has_old_qps = adopted;
		if (!adopted)
			attach_to_cq(adapter, ring, true);
		spin_unlock(&ring->lock);
	}
	spin_unlock(&adapter->lock);
}

void rt_rings_add_memory(struct rt_mlx5 *adapter, u32 number, struct ib_umem *umem,
			 const struct ib_ucontext *context)
{
	struct memory *memory = rt_zalloc(sizeof(*memory), RT_GFP_HOOK);

	if (!memory)
		return;
	memory->umem = umem;
	memory->context = context;
	INIT_LIST_HEAD(&memory->rings);
	spin_lock(&adapter->lock);
	if (xa_insert(&adapter->memories, number, memory, RT_GFP_HOOK))
		rt_free(memory, sizeof(*memory));
	spin_unlock(&adapter->lock);
}

void rt_rings_add_in_memory(struct rt_mlx5 *adapter, u32 cqn, const struct ib_ucontext *context,
			    const struct rt_ring_place *place)
{
	struct rt_ring *ring = NULL;
	struct memory *memory;

	spin_lock(&adapter->lock);
	memory = xa_load(&adapter->memories, place->memory);
	if (memory && memory->context == context)
		ring = create(adapter, cqn, context);
	if (ring) {
		list_add(&ring->sibling, &memory->rings);
		spin_lock(&ring->lock);
		rt_ring_attach(ring, memory->umem, place->offset, place->count, place->stride,
			       true);
		spin_unlock(&ring->lock);
	}
	spin_unlock(&adapter->lock);
}

/* Also finds the ring's memory, if that has been replaced or was never seen. */
void rt_rings_lock(struct rt_mlx5 *adapter, struct rt_ring *ring)
	__acquires(&ring->lock)
{
	rt_assert_srcu();

	spin_lock(&ring->lock);
	attach_if_unused(adapter, ring);
}

/* Reads the ring a last time before its memory is replaced. Whoever looks next finds the new. */
void rt_rings_suspend(struct rt_mlx5 *adapter, u32 cqn, struct rt_ring_reader *reader)
{
	struct rt_ring *ring;

	/* The lock waits for an adoption, which may have seen the CQ before this verb took it. */
	spin_lock(&adapter->lock);
	ring = rt_id_map_load(&adapter->rings, cqn);
	spin_unlock(&adapter->lock);
	if (!ring)
		return;
	spin_lock(&ring->lock);
	rt_ring_look(ring, reader);
	rt_ring_detach(ring);
	spin_unlock(&ring->lock);
}

/* With a @reader, the ring is read a last time. */
void rt_rings_remove(struct rt_mlx5 *adapter, u32 cqn, struct rt_ring_reader *reader)
{
	struct rt_ring *ring;

	if (reader)
		rt_rings_suspend(adapter, cqn, reader);
	spin_lock(&adapter->lock);
	ring = rt_id_map_load(&adapter->rings, cqn);
	if (ring && rt_id_map_remove(&adapter->rings, cqn, ring))
		discard(adapter, ring);
	spin_unlock(&adapter->lock);
}

void rt_rings_remove_memory(struct rt_mlx5 *adapter, u32 number)
{
	struct rt_ring *ring, *next;
	struct memory *memory;

	spin_lock(&adapter->lock);
	memory = xa_erase(&adapter->memories, number);
	if (memory) {
		list_for_each_entry_safe(ring, next, &memory->rings, sibling) {
			spin_lock(&ring->lock);
			rt_ring_detach(ring);
			spin_unlock(&ring->lock);
			list_del_init(&ring->sibling);
		}
	}
	spin_unlock(&adapter->lock);
	rt_free(memory, sizeof(*memory));
}

/* For an adapter that no hook can reach any more. */
void rt_rings_free(struct rt_mlx5 *adapter)
{
	struct memory *memory;
	struct rt_ring *ring;
	unsigned long number;
	int srcu = srcu_read_lock(&rt_srcu);

	rt_id_map_for_each(&adapter->rings, number, ring)
		free_ring(&ring->rcu);
	srcu_read_unlock(&rt_srcu, srcu);
	xa_for_each(&adapter->memories, number, memory)
		rt_free(memory, sizeof(*memory));
	rt_id_map_destroy(&adapter->rings);
	xa_destroy(&adapter->memories);
}
