// SPDX-License-Identifier: GPL-2.0
#include <linux/rculist.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "log_reader.h"
#include "memory.h"

/* A chunk, with bounds on the seqs that a reader wants of it. Private to the reader. */
struct rt_log_place {
	u64 seq;
	u64 last_seq;
	struct rt_chunk *chunk;
};

/* The kernel's own heap has changed its interface several times. */
static void sift_down(struct rt_log_reader *reader, size_t parent)
{
	struct rt_log_place *heap = reader->heap;
	size_t child;

	for (; (child = 2 * parent + 1) < reader->count; parent = child) {
		if (child + 1 < reader->count && heap[child + 1].seq < heap[child].seq)
			child++;
		if (heap[parent].seq <= heap[child].seq)
			return;
		swap(heap[parent], heap[child]);
	}
}

/*
 * Looks without a lock. All events in the range are written already, so a chunk can only cease to
 * have some.
 */
static bool find_place(struct rt_chunk *chunk, u64 from_seq, u64 end_seq, u64 audience,
		       struct rt_log_place *place)
{
	unsigned int used, i;
	u64 seq;

	if (READ_ONCE(chunk->last_seq) < from_seq)
		return false;
	/* Pairs with rt_stream_end(). */
	used = smp_load_acquire(&chunk->used);
	if (!used || !rt_audience_includes(READ_ONCE(chunk->stream)->audience, audience))
		return false;

	*place = (struct rt_log_place){ .chunk = chunk };
	for (i = 0; i < used; i++) {
		seq = READ_ONCE(chunk->events[i].seq);
		if (seq >= from_seq && seq < end_seq) {
			place->seq = place->seq ?: seq;
			place->last_seq = seq;
		}
	}
	return place->seq;
}

/* Returns how many chunks have events for the reader, and stores up to @room of them. */
static size_t find_places(struct rt_log_reader *reader, u64 from_seq, u64 audience, size_t room)
{
	struct rt_log_place place;
	struct rt_pool *pool;
	size_t count = 0, i;

	for (pool = rt_pools; pool < rt_pools + RT_POOLS; pool++) {
		for (i = 0; i < READ_ONCE(pool->chunks_used); i++) {
			if (!find_place(&pool->chunks[i], from_seq, reader->end_seq, audience,
					&place))
				continue;
			if (count < room)
				reader->heap[count] = place;
			count++;
		}
		cond_resched();
	}
	return count;
}

/* Readies the reader for the events that exist now, from @from_seq on. */
int rt_log_reader_open(struct rt_log_reader *reader, u64 from_seq, u64 audience)
{
	size_t room, i;

	rt_assert_srcu();

	reader->end_seq = rt_log_settled_seq();
	room = from_seq < reader->end_seq ? find_places(reader, from_seq, audience, 0) : 0;
	if (!room)
		return 0;
	reader->heap = kvmalloc_array(room, sizeof(*reader->heap), GFP_KERNEL_ACCOUNT);
	if (!reader->heap)
		return -ENOMEM;

	reader->count = min(find_places(reader, from_seq, audience, room), room);
	for (i = reader->count / 2; i--;)
		sift_down(reader, i);
	return 0;
}

void rt_log_reader_close(struct rt_log_reader *reader)
{
	kvfree(reader->heap);
}

static const struct rt_event *next_in(const struct rt_log_place *place, u64 from_seq)
{
	const struct rt_chunk *chunk = place->chunk;
	const struct rt_event *event;

	for (event = chunk->events; event < chunk->events + chunk->used; event++)
		if (event->seq >= from_seq)
			return event->seq <= place->last_seq ? event : NULL;
	return NULL;
}

/* Moves the top place on to @from_seq, and copies its event if that is still the lowest. */
static bool read_top(struct rt_log_reader *reader, u64 from_seq, struct rt_event *copy)
{
	struct rt_log_place *top = reader->heap;
	struct rt_account *stream = READ_ONCE(top->chunk->stream);
	const struct rt_event *event = NULL;
	bool is_lowest = false;

	spin_lock_irq(&stream->lock);
	if (READ_ONCE(top->chunk->stream) == stream)
		event = next_in(top, from_seq);
	if (event) {
		top->seq = event->seq;
		sift_down(reader, 0);
		is_lowest = top->seq == event->seq;
	}
	if (is_lowest) {
		*copy = *event;
		rt_event_hold(copy);
	}
	spin_unlock_irq(&stream->lock);

	if (!event) {
		reader->overtaken |= top->last_seq >= from_seq;
		*top = reader->heap[--reader->count];
		sift_down(reader, 0);
	}
	return is_lowest;
}

/* Copies the first event from @from_seq on, which never falls. It needs rt_event_release(). */
bool rt_log_read(struct rt_log_reader *reader, u64 from_seq, struct rt_event *copy)
{
	rt_assert_srcu();

	while (reader->count) {
		if (read_top(reader, from_seq, copy))
			return true;
		cond_resched();
	}
	return false;
}

/* An account that goes meanwhile hands its loss to its parent, which comes later in the list. */
void rt_log_visit_losses(u64 audience,
			 void (*visit)(const struct rt_account *account,
				       const struct rt_loss *loss, void *context),
			 void *context)
{
	struct rt_account *account;
	struct rt_pool *pool;
	struct rt_loss loss;

	for (pool = rt_pools; pool < rt_pools + RT_POOLS; pool++) {
		list_for_each_entry_srcu(account, &pool->accounts.list, listed,
					 srcu_read_lock_held(&rt_srcu)) {
			if (!rt_audience_includes(account->audience, audience))
				continue;
			spin_lock_irq(&account->lock);
			loss = account->loss;
			spin_unlock_irq(&account->lock);
			if (loss.followed_seq)
				visit(account, &loss, context);
			cond_resched();
		}
	}
}
