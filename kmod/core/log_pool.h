/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_POOL_H
#define RT_CORE_LOG_POOL_H

#include "log_account.h"

/**
 * struct rt_chunk - a few slots of a pool, which one stream has at a time
 * @next: the stream's next newer chunk
 * @stream: whose it is; NULL until it is first used
 * @events: the slots
 * @last_seq: the seq of the latest of them
 * @used: how many are filled
 *
 * The lock of @stream guards it. Readers look at the seqs without that, to skip most chunks.
 */
struct rt_chunk {
	struct rt_chunk *next;
	struct rt_account *stream;
	struct rt_event *events;
	u64 last_seq;
	unsigned int used;
};

/**
 * struct rt_pool - the slots for events that matter alike
 * @chunk_size: how many slots a chunk has
 * @chunk_count: how many chunks there are
 * @chunks: all of them
 * @accounts: who has them. Its lock is the pool's.
 * @chunks_used: how many have ever been given out; under that lock
 */
struct rt_pool {
	unsigned int chunk_size;
	unsigned int chunk_count;
	struct rt_chunk *chunks;
	struct rt_accounts accounts ____cacheline_aligned_in_smp;
	unsigned int chunks_used;
};

int rt_pool_create(struct rt_pool *pool, unsigned int slots, unsigned int max_chunk_size);
void rt_pool_destroy(struct rt_pool *pool);
void rt_pool_extend(struct rt_pool *pool, struct rt_account *stream) __must_hold(&stream->lock);

#endif
