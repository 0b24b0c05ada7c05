/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_ACCOUNT_H
#define RT_CORE_LOG_ACCOUNT_H

/*
 * Accounts say who uses how much of a pool of the log, and so whose events go when it is full.
 * They form a tree: users, the levels of their cgroups, and as leaves the streams of processes.
 */

#include <linux/hashtable.h>
#include <linux/spinlock.h>

#include "log_loss.h"

/* An audience is a uid, or one of these. */
#define RT_AUDIENCE_ADMIN BIT_ULL(32)
#define RT_AUDIENCE_ALL BIT_ULL(33)

/* For each so many chunks that it has, a stream may reuse one without asking the pool. */
#define RT_CHUNKS_PER_LEASE 8

struct rt_chunk;

/**
 * struct rt_account - one node of the tree
 * @lock: guards the members from here to @loss
 * @lease: how often a stream may reuse its own oldest chunk before it must ask the pool again
 * @first: a stream's oldest chunk
 * @last: its newest
 * @loss: what it has dropped, and so have the accounts that were below it and have gone
 * @audience: who may read its events
 * @cgroup: a stream's cgroup, if it has one
 * @parent: the account above
 * @key: tells it from its siblings
 * @hashed: in the tree's hash
 * @listed: in the tree's list
 * @users: the accounts below it, or the pens that write to it
 * @chunks: how many it and those below it have
 * @last_active: when one of them last asked for a chunk, in jiffies
 * @children: those below that have chunks, the least recently active first
 * @sibling: in that list of its parent
 * @busy_children: those of them that have more than a small part of the pool
 * @busy_sibling: in that list of its parent, or empty
 * @rcu: for freeing after readers
 *
 * The members from @audience to @key never change. The pool's lock guards those after them.
 */
struct rt_account {
	spinlock_t lock;	/* see above */
	unsigned int lease;
	struct rt_chunk *first;
	struct rt_chunk *last;
	struct rt_loss loss;

	u64 audience;
	struct rt_cgroup *cgroup;
	struct rt_account *parent;
	u64 key;

	struct hlist_node hashed;
	struct list_head listed;
	unsigned int users;
	unsigned int chunks;
	unsigned long last_active;
	struct list_head children;
	struct list_head sibling;
	struct list_head busy_children;
	struct list_head busy_sibling;
	struct rcu_head rcu;
};

/**
 * struct rt_accounts - the tree of one pool
 * @lock: "the pool's lock", which guards the rest. Accounts' own locks nest inside it.
 * @busy_chunks: an account with more than this is busy
 * @kept_users: how many users' accounts are kept for good, for what they remember as lost
 * @root: above the users
 * @list: all accounts, each before its parent; read under SRCU
 * @hash: all but the root, by parent and key
 */
struct rt_accounts {
	spinlock_t lock;	/* see above */
	unsigned int busy_chunks;
	unsigned int kept_users;
	struct rt_account root;
	struct list_head list;
	DECLARE_HASHTABLE(hash, 9);
};

static inline u64 rt_audience_of(const struct rt_origin *origin)
{
	if (!origin->has_owner)
		return RT_AUDIENCE_ALL;
	return origin->owner.nr ? __kuid_val(origin->owner.uid) : RT_AUDIENCE_ADMIN;
}

static inline bool rt_audience_includes(u64 audience, u64 reader)
{
	return reader == RT_AUDIENCE_ADMIN || audience == RT_AUDIENCE_ALL || audience == reader;
}

void rt_accounts_init(struct rt_accounts *tree, unsigned int chunks);
void rt_accounts_destroy(struct rt_accounts *tree);

/* All of these need the pool's lock. */
struct rt_account *rt_stream_get(struct rt_accounts *tree, const struct rt_origin *origin,
				 unsigned int sort);
void rt_stream_put(struct rt_accounts *tree, struct rt_account *stream);
void rt_stream_charge(struct rt_accounts *tree, struct rt_account *stream);
void rt_stream_uncharge(struct rt_accounts *tree, struct rt_account *stream);
struct rt_account *rt_accounts_choose_victim(struct rt_accounts *tree, struct rt_account *asker);

#endif
