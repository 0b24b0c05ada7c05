// SPDX-License-Identifier: GPL-2.0
/* Writes events to the log's pools, and numbers them in one sequence. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/ktime.h>
#include <linux/moduleparam.h>
#include <linux/percpu.h>
#include <linux/random.h>
#include <linux/sizes.h>

#include "log.h"
#include "memory.h"

#define MIN_POOL 16
#define MAX_POOL SZ_1M

static unsigned int log_events = 16384;
module_param(log_events, uint, 0444);
MODULE_PARM_DESC(log_events, "Creations, destructions and state changes to remember (16-1048576)");

static unsigned int log_errors = 10240;
module_param(log_errors, uint, 0444);
MODULE_PARM_DESC(log_errors, "Errors and failed verbs to remember (16-1048576)");

static unsigned int log_endings = 4096;
module_param(log_endings, uint, 0444);
MODULE_PARM_DESC(log_endings,
		 "Exits, ends of connections and changes of ports to remember (16-1048576)");

struct rt_pool rt_pools[RT_POOLS];
u8 rt_load_id[RT_LOAD_ID_SIZE] __ro_after_init;

atomic64_t rt_last_seq __cacheline_aligned_in_smp;
DEFINE_PER_CPU(unsigned int, rt_writing);
static atomic64_t lost;

/* Guards the waker. */
static DEFINE_SPINLOCK(waker_lock);
static void (*waker)(void);
bool rt_wake_wanted __read_mostly;

static int create_pool(unsigned int pool, unsigned int slots, unsigned int chunk_size,
		       const char *parameter)
{
	if (slots < MIN_POOL || slots > MAX_POOL) {
		pr_err("%s must be from %d to %d\n", parameter, MIN_POOL, MAX_POOL);
		return -EINVAL;
	}
	return rt_pool_create(&rt_pools[pool], slots, chunk_size);
}

/* A process has many routine events, but often just one error or exit. */
int rt_log_start(void)
{
	int error = create_pool(RT_POOL_ROUTINE, log_events, 8, "log_events") ?:
		    create_pool(RT_POOL_ERRORS, log_errors, 2, "log_errors") ?:
		    create_pool(RT_POOL_ENDINGS, log_endings, 2, "log_endings") ?:
		    get_random_bytes_wait(rt_load_id, sizeof(rt_load_id));

	if (error)
		rt_log_stop();
	return error;
}

void rt_log_stop(void)
{
	unsigned int pool;

	for (pool = 0; pool < RT_POOLS; pool++)
		rt_pool_destroy(&rt_pools[pool]);
}

/* Lets go of all that the pen has, and takes over the reference to @origin, which may be NULL. */
void rt_pen_reset(struct rt_pen *pen, struct rt_origin *origin)
{
	struct rt_accounts *accounts;
	enum rt_sort sort;

	lockdep_assert_irqs_disabled();

	for (sort = 0; sort < RT_SORTS; sort++) {
		if (!pen->streams[sort])
			continue;
		accounts = &rt_pool_of(sort)->accounts;
		spin_lock(&accounts->lock);
		rt_stream_put(accounts, pen->streams[sort]);
		spin_unlock(&accounts->lock);
		pen->streams[sort] = NULL;
	}
	rt_origin_put(pen->origin);
	pen->origin = origin;
}

/* Gets the stream that the calls below need. Returns false when there is no memory. */
bool rt_pen_open(struct rt_pen *pen, enum rt_sort sort)
{
	struct rt_accounts *accounts = &rt_pool_of(sort)->accounts;

	if (pen->origin && !pen->streams[sort]) {
		spin_lock(&accounts->lock);
		pen->streams[sort] = rt_stream_get(accounts, pen->origin, sort);
		spin_unlock(&accounts->lock);
	}
	return pen->streams[sort];
}

/* Counts @event in one of the stream's latest, if it is an exact repeat of that. */
bool rt_pen_fold(struct rt_pen *pen, enum rt_sort sort, const struct rt_event *event)
{
	struct rt_account *stream = pen->streams[sort];
	struct rt_event *earlier;
	bool folded = false;
	unsigned int i;

	spin_lock(&stream->lock);
	for (i = 0; !folded && stream->last && i < stream->last->used; i++) {
		earlier = &stream->last->events[i];
		folded = earlier->repeats < U32_MAX && rt_event_repeats(event, earlier);
		if (folded) {
			earlier->repeats++;
			earlier->last_time = event->time;
		}
	}
	spin_unlock(&stream->lock);
	return folded;
}

void rt_log_wake(void)
{
	unsigned long flags;

	spin_lock_irqsave(&waker_lock, flags);
	if (rt_wake_wanted && waker) {
		WRITE_ONCE(rt_wake_wanted, false);
		waker();
	}
	spin_unlock_irqrestore(&waker_lock, flags);
}

/* For an event that there is no memory to write. It uses up a seq, so that readers miss it. */
u64 rt_log_skip(enum restrack_event_type type, enum restrack_object_type object)
{
	struct rt_account *root = &rt_pools[RT_POOL_ROUTINE].accounts.root;
	u64 seq;

	spin_lock(&root->lock);
	seq = atomic64_inc_return(&rt_last_seq);
	rt_loss_merge(&root->loss, &(struct rt_loss){
		.followed_seq = seq,
		.seqs = { seq, seq },
		.time = ktime_get_real_ns(),
		.objects = BIT_ULL(object),
		.types = BIT(type),
		.min_pid = 1,
		.max_pid = INT_MAX,
	});
	spin_unlock(&root->lock);
	rt_log_wake();
	return seq;
}

u64 rt_log_next_seq(void)
{
	return atomic64_read(&rt_last_seq) + 1;
}

/* The same, after a wait of a few instructions until every earlier event can be found. */
u64 rt_log_settled_seq(void)
{
	u64 seq = rt_log_next_seq();
	unsigned int cpu, count;

	/* Pairs with rt_stream_end(): a CPU that has taken an earlier seq is seen to be writing. */
	smp_rmb();
	for_each_possible_cpu(cpu) {
		count = READ_ONCE(per_cpu(rt_writing, cpu));
		while (count & 1 && READ_ONCE(per_cpu(rt_writing, cpu)) == count)
			cpu_relax();
	}
	/* And what it wrote before it was done is seen too. */
	smp_rmb();
	return seq;
}

void rt_log_count_lost(u64 count)
{
	atomic64_add(count, &lost);
}

u64 rt_log_lost(void)
{
	return atomic64_read(&lost);
}

/* @function is called in any context, and never after it has been replaced. */
void rt_log_set_waker(void (*function)(void))
{
	spin_lock_irq(&waker_lock);
	waker = function;
	spin_unlock_irq(&waker_lock);
}

/* Asks for one call of the waker as soon as event @seq exists. Otherwise posting wakes nobody. */
void rt_log_wake_after(u64 seq)
{
	WRITE_ONCE(rt_wake_wanted, true);
	/* Pairs with rt_stream_end(): either it sees the wish, or this sees its seq. */
	smp_mb();
	if (seq < rt_log_next_seq())
		rt_log_wake();
}
