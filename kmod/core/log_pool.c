// SPDX-License-Identifier: GPL-2.0
/* Hands the chunks of a pool from stream to stream. */

#include <linux/minmax.h>

#include "log_pool.h"
#include "memory.h"

/* A small pool gets small chunks, so that it can still serve many streams. */
#define WANTED_CHUNKS 512

/* A stream on lease can't notice that others should pay by now, so the lease is short. */
#define MAX_LEASE 64U

static size_t events_size(const struct rt_pool *pool)
{
	return array3_size(pool->chunk_count, pool->chunk_size, sizeof(struct rt_event));
}

int rt_pool_create(struct rt_pool *pool, unsigned int slots, unsigned int max_chunk_size)
{
	struct rt_event *events;
	unsigned int i;

	pool->chunk_size = clamp(slots / WANTED_CHUNKS, 1U, max_chunk_size);
	pool->chunk_count = slots / pool->chunk_size;
	events = rt_zalloc(events_size(pool), GFP_KERNEL);
	if (!events)
		return -ENOMEM;
	pool->chunks = rt_zalloc(pool->chunk_count * sizeof(*pool->chunks), GFP_KERNEL);
	if (!pool->chunks) {
		rt_free(events, events_size(pool));
		return -ENOMEM;
	}

	for (i = 0; i < pool->chunk_count; i++)
		pool->chunks[i].events = events + i * pool->chunk_size;
	rt_accounts_init(&pool->accounts, pool->chunk_count);
	return 0;
}

/* They mostly share their origin, and have no other reference. */
static void release_events(struct rt_chunk *chunk)
{
	const struct rt_event *event = chunk->events, *end = event + chunk->used;
	struct rt_origin *origin = event->origin;
	unsigned int plain = 0;

	for (; event < end; event++) {
		if (likely(event->origin == origin && !event->thread && !event->reading))
			plain++;
		else
			rt_event_release(event);
	}
	if (plain && refcount_sub_and_test(plain, &origin->refs))
		rt_origin_free(origin);
	WRITE_ONCE(chunk->used, 0);
}

void rt_pool_destroy(struct rt_pool *pool)
{
	unsigned int i;

	if (!pool->chunks)
		return;
	for (i = 0; i < pool->chunks_used; i++)
		release_events(&pool->chunks[i]);
	rt_accounts_destroy(&pool->accounts);
	rt_free(pool->chunks->events, events_size(pool));
	rt_free(pool->chunks, pool->chunk_count * sizeof(*pool->chunks));
}

static struct rt_chunk *drop_oldest(struct rt_account *stream)
{
	struct rt_chunk *chunk = stream->first;

	lockdep_assert_held(&stream->lock);

	stream->first = chunk->next;
	if (!stream->first)
		stream->last = NULL;
	rt_loss_add(&stream->loss, chunk->events, chunk->used);
	release_events(chunk);
	return chunk;
}

static void append(struct rt_account *stream, struct rt_chunk *chunk)
{
	lockdep_assert_held(&stream->lock);

	chunk->next = NULL;
	if (stream->last)
		stream->last->next = chunk;
	else
		stream->first = chunk;
	stream->last = chunk;
}

static void hand_over(struct rt_chunk *chunk, struct rt_account *stream)
{
	/* Readers find a chunk's lock through this, and must find the stream whole. */
	smp_store_release(&chunk->stream, stream);
}

/* Returns an empty chunk that now counts for @stream. */
static struct rt_chunk *claim(struct rt_pool *pool, struct rt_account *stream)
{
	struct rt_account *victim;
	struct rt_chunk *chunk;

	lockdep_assert_held(&pool->accounts.lock);

	if (pool->chunks_used < pool->chunk_count) {
		chunk = &pool->chunks[pool->chunks_used];
		WRITE_ONCE(pool->chunks_used, pool->chunks_used + 1);
		hand_over(chunk, stream);
	} else {
		victim = rt_accounts_choose_victim(&pool->accounts, stream);
		spin_lock(&victim->lock);
		chunk = drop_oldest(victim);
		hand_over(chunk, stream);
		victim->lease = victim == stream ?
				min(stream->chunks / RT_CHUNKS_PER_LEASE, MAX_LEASE) : 0;
		spin_unlock(&victim->lock);
		rt_stream_uncharge(&pool->accounts, victim);
	}
	rt_stream_charge(&pool->accounts, stream);
	return chunk;
}

/*
 * Gives the stream an empty last chunk, which the caller must write to before it unlocks. May let
 * go of the stream's lock meanwhile. A busy stream mostly reuses its own, under no other lock.
 */
void rt_pool_extend(struct rt_pool *pool, struct rt_account *stream)
	__must_hold(&stream->lock)
{
	struct rt_chunk *chunk;

	if (stream->lease) {
		stream->lease--;
		append(stream, drop_oldest(stream));
		return;
	}

	spin_unlock(&stream->lock);
	spin_lock(&pool->accounts.lock);
	chunk = claim(pool, stream);
	spin_lock(&stream->lock);
	append(stream, chunk);
	spin_unlock(&pool->accounts.lock);
}
