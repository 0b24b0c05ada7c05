// SPDX-License-Identifier: GPL-2.0
#include <linux/jhash.h>
#include <linux/jiffies.h>
#include <linux/rculist.h>

#include "log_account.h"
#include "memory.h"

/* No more than this many children of an account can be busy, which bounds the search. */
#define BUSY_PARTS 32
/* Cgroups below this depth count as their ancestor. */
#define MAX_DEPTH 12
#define MAX_KEPT_USERS 1024
#define HOUR (3600UL * HZ)
#define MAX_IDLE_HOURS 24UL

static void init_account(struct rt_account *account, u64 audience)
{
	spin_lock_init(&account->lock);
	account->audience = audience;
	INIT_LIST_HEAD(&account->children);
	INIT_LIST_HEAD(&account->sibling);
	INIT_LIST_HEAD(&account->busy_children);
	INIT_LIST_HEAD(&account->busy_sibling);
}

void rt_accounts_init(struct rt_accounts *tree, unsigned int chunks)
{
	spin_lock_init(&tree->lock);
	tree->busy_chunks = chunks / BUSY_PARTS;
	init_account(&tree->root, RT_AUDIENCE_ALL);
	INIT_LIST_HEAD(&tree->list);
	list_add(&tree->root.listed, &tree->list);
}

static void free_account(struct rcu_head *rcu)
{
	struct rt_account *account = container_of(rcu, struct rt_account, rcu);

	rt_cgroup_put(account->cgroup);
	rt_free(account, sizeof(*account));
}

/* For when nothing reads or writes the log any more. */
void rt_accounts_destroy(struct rt_accounts *tree)
{
	struct rt_account *account, *next;

	list_for_each_entry_safe(account, next, &tree->list, listed)
		if (account->parent)
			free_account(&account->rcu);
}

/* Frees @account if nothing needs it, and so on upwards. */
static void prune(struct rt_account *account)
{
	struct rt_account *parent;

	for (; (parent = account->parent) && !account->users && !account->chunks;
	     account = parent) {
		spin_lock(&parent->lock);
		rt_loss_merge(&parent->loss, &account->loss);
		spin_unlock(&parent->lock);

		hash_del(&account->hashed);
		list_del_rcu(&account->listed);
		call_srcu(&rt_srcu, &account->rcu, free_account);
		parent->users--;
	}
}

/* Returns NULL when there is no memory, and has then pruned @parent. */
static struct rt_account *child_of(struct rt_accounts *tree, struct rt_account *parent, u64 key,
				   struct rt_cgroup *cgroup)
{
	u64 hash = key ^ (unsigned long)parent;
	struct rt_account *child;

	hash_for_each_possible(tree->hash, child, hashed, hash)
		if (child->parent == parent && child->key == key)
			return child;

	child = rt_zalloc(sizeof(*child), RT_GFP_HOOK);
	if (!child) {
		prune(parent);
		return NULL;
	}
	init_account(child, parent == &tree->root ? key : parent->audience);
	child->cgroup = rt_cgroup_hold(cgroup);
	child->parent = parent;
	child->key = key;
	if (parent == &tree->root && tree->kept_users < MAX_KEPT_USERS) {
		tree->kept_users++;
		child->users++;
	}
	parent->users++;
	hash_add(tree->hash, &child->hashed, hash);
	list_add_rcu(&child->listed, &tree->list);
	return child;
}

/* The low half is never a pid, so a level is never taken for a stream. */
static u64 level_key(const char *name, size_t length)
{
	return (u64)jhash(name, length, 0) << 32 | U32_MAX;
}

static u64 stream_key(const struct rt_origin *origin, unsigned int sort)
{
	const struct rt_identity *owner = &origin->owner;
	u32 who = owner->cgroup ? owner->cgroup->id : 0;

	if (!origin->has_owner)
		who = origin->device_index;
	else if (!owner->nr)
		who = jhash(owner->name, strlen(owner->name), owner->role);
	return (u64)jhash_2words(who, sort, 0) << 32 | owner->nr;
}

/* Finds or makes the origin's stream for one @sort of events. NULL when there is no memory. */
struct rt_account *rt_stream_get(struct rt_accounts *tree, const struct rt_origin *origin,
				 unsigned int sort)
{
	struct rt_cgroup *cgroup = origin->owner.cgroup;
	const char *level = cgroup ? cgroup->path : "";
	struct rt_account *account;
	unsigned int depth;
	size_t length;

	lockdep_assert_held(&tree->lock);

	account = child_of(tree, &tree->root, rt_audience_of(origin), NULL);
	for (depth = 0; account && depth < MAX_DEPTH && level[0] && level[1]; depth++) {
		length = strchrnul(level + 1, '/') - level;
		account = child_of(tree, account, level_key(level, length), NULL);
		level += length;
	}
	if (account)
		account = child_of(tree, account, stream_key(origin, sort), cgroup);
	if (account)
		account->users++;
	return account;
}

void rt_stream_put(struct rt_accounts *tree, struct rt_account *stream)
{
	lockdep_assert_held(&tree->lock);

	stream->users--;
	prune(stream);
}

/* Counts one more chunk for the stream and all above it. */
void rt_stream_charge(struct rt_accounts *tree, struct rt_account *stream)
{
	struct rt_account *account;

	lockdep_assert_held(&tree->lock);

	for (account = stream; account->parent; account = account->parent) {
		account->last_active = jiffies;
		list_move_tail(&account->sibling, &account->parent->children);
		if (account->chunks++ == tree->busy_chunks)
			list_add(&account->busy_sibling, &account->parent->busy_children);
	}
	account->chunks++;
}

void rt_stream_uncharge(struct rt_accounts *tree, struct rt_account *stream)
{
	struct rt_account *account;

	lockdep_assert_held(&tree->lock);

	for (account = stream; account->parent; account = account->parent) {
		if (--account->chunks == tree->busy_chunks)
			list_del_init(&account->busy_sibling);
		if (!account->chunks)
			list_del_init(&account->sibling);
	}
	account->chunks--;
	prune(stream);
}

/* It doubles with each idle hour, so that the storms of last week make room for today's. */
static u64 weight_of(const struct rt_account *account)
{
	return (u64)account->chunks << min((jiffies - account->last_active) / HOUR, MAX_IDLE_HOURS);
}

/*
 * The heaviest busy child pays. The quiet ones count as one, or those that have long ended would
 * fill the pool for good, and among them the one that has been idle longest pays.
 */
static struct rt_account *choose_child(struct rt_account *parent)
{
	struct rt_account *child, *heaviest = NULL;
	unsigned int quiet = parent->chunks;
	u64 most = 0;

	list_for_each_entry(child, &parent->busy_children, busy_sibling) {
		quiet -= child->chunks;
		if (weight_of(child) > most) {
			most = weight_of(child);
			heaviest = child;
		}
	}
	if (quiet <= most)
		return heaviest;

	list_for_each_entry(child, &parent->children, sibling)
		if (list_empty(&child->busy_sibling))
			return child;
	return heaviest;
}

/* The account just below @parent that @stream belongs to, if there is one. */
static struct rt_account *branch_of(struct rt_account *stream, const struct rt_account *parent)
{
	while (stream && stream->parent != parent)
		stream = stream->parent;
	return stream;
}

/* Equals that took chunks from each other by turns would never get a lease. */
static bool is_a_match_for(const struct rt_account *own, const struct rt_account *rival)
{
	return own && own->chunks >= RT_CHUNKS_PER_LEASE && own->chunks + 1 >= rival->chunks &&
	       time_before(jiffies, rival->last_active + HZ);
}

/* The stream that must give up its oldest chunk for @asker, in a pool that is full. */
struct rt_account *rt_accounts_choose_victim(struct rt_accounts *tree, struct rt_account *asker)
{
	struct rt_account *account = &tree->root, *own;

	lockdep_assert_held(&tree->lock);

	while (!list_empty(&account->children)) {
		own = branch_of(asker, account);
		account = choose_child(account);
		if (is_a_match_for(own, account))
			account = own;
	}
	return account;
}
