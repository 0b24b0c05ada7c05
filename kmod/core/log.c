// SPDX-License-Identifier: GPL-2.0
/* The flight recorder's two rings, which share one sequence of numbers. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/ktime.h>
#include <linux/moduleparam.h>
#include <linux/sizes.h>

#include "cgroup.h"
#include "log.h"
#include "memory.h"

#define MIN_RING 16
#define MAX_RING SZ_1M

/* Streaks are kept in a set-associative cache, so that two whose hashes collide can both go on. */
#define STREAK_SETS 128
#define STREAK_WAYS 8
/* How many unequal troubles of one sort an owner may log before they are folded too. */
#define STREAK_LENGTH 32
#define STREAK_PAUSE (60 * NSEC_PER_SEC)

static unsigned int log_events = 16384;
module_param(log_events, uint, 0444);
MODULE_PARM_DESC(log_events, "Creations, destructions and state changes to remember (16-1048576)");

static unsigned int log_errors = 4096;
module_param(log_errors, uint, 0444);
MODULE_PARM_DESC(log_errors, "Errors and failed verbs to remember (16-1048576)");

/* Guarded by log_lock. @next is the slot to write, and the oldest one once all are @used. */
struct ring {
	struct rt_event *slots;
	unsigned int size;
	unsigned int used;
	unsigned int next;
};

/* Guarded by log_lock. One owner's run of troubles of one sort, and the latest that was logged. */
struct streak {
	struct rt_likeness likeness;
	unsigned int length;
	struct rt_event *latest;
	u64 latest_seq;
	u64 last_time;
};

/* Guards all that follows. Nests inside a table's lock. */
static DEFINE_SPINLOCK(log_lock);
static struct ring events, troubles;
static struct streak streaks[STREAK_SETS][STREAK_WAYS];
static u64 next_seq = 1;
static void (*waker)(void);
static bool wake_wanted;

static atomic64_t lost;

static int create_ring(struct ring *ring, unsigned int size, const char *parameter)
{
	if (size < MIN_RING || size > MAX_RING) {
		pr_err("%s must be from %d to %d\n", parameter, MIN_RING, MAX_RING);
		return -EINVAL;
	}
	ring->slots = rt_zalloc(size * sizeof(*ring->slots), GFP_KERNEL);
	ring->size = size;
	return ring->slots ? 0 : -ENOMEM;
}

static void destroy_ring(struct ring *ring)
{
	unsigned int i;

	for (i = 0; i < ring->used; i++)
		rt_event_release(&ring->slots[i].references);
	rt_free(ring->slots, ring->size * sizeof(*ring->slots));
}

int rt_log_start(void)
{
	int error = create_ring(&events, log_events, "log_events") ?:
		    create_ring(&troubles, log_errors, "log_errors");

	if (error)
		rt_log_stop();
	return error;
}

void rt_log_stop(void)
{
	destroy_ring(&troubles);
	destroy_ring(&events);
}

static struct rt_event *take_slot(struct ring *ring, u64 now, unsigned int flags)
{
	struct rt_event *event = &ring->slots[ring->next];

	lockdep_assert_held(&log_lock);

	ring->next = ring->next + 1 == ring->size ? 0 : ring->next + 1;
	if (ring->used < ring->size)
		ring->used++;

	event->seq = next_seq++;
	event->time = now;
	event->last_time = now;
	event->repeats = 0;
	event->flags = flags;
	return event;
}

/* Finds the streak of this sort, or else the stalest one of its set, to reuse. */
static struct streak *streak_for(u32 sort)
{
	struct streak *set = streaks[sort % STREAK_SETS], *stalest = set, *streak;

	lockdep_assert_held(&log_lock);

	for (streak = set; streak < set + STREAK_WAYS; streak++) {
		if (streak->likeness.sort == sort)
			return streak;
		if (streak->last_time < stalest->last_time)
			stalest = streak;
	}
	return stalest;
}

/*
 * A repeat raises the count of the trouble that it repeats. It also takes a slot among the
 * routine events, so that a reader who follows the log sees each one.
 */
static struct rt_event *take_trouble_slot(const struct rt_likeness *likeness, u64 now)
{
	struct streak *streak = streak_for(likeness->sort);
	struct rt_event *latest = streak->latest;
	bool goes_on = latest && latest->seq == streak->latest_seq &&
		       streak->likeness.sort == likeness->sort;
	bool same = goes_on && streak->likeness.exact == likeness->exact;

	if (!goes_on || now - streak->last_time > STREAK_PAUSE)
		streak->length = 0;
	streak->last_time = now;
	if (same || streak->length == STREAK_LENGTH) {
		latest->repeats++;
		latest->last_time = now;
		return take_slot(&events, now, RT_EVENT_REPEAT);
	}

	streak->likeness = *likeness;
	streak->length++;
	streak->latest = take_slot(&troubles, now, 0);
	streak->latest_seq = streak->latest->seq;
	return streak->latest;
}

/* Returns a slot with its seq, times and flags set. The rest is the old event's, to replace. */
struct rt_event *rt_log_begin(const struct rt_likeness *trouble, unsigned long *flags)
	__acquires(&log_lock)
{
	u64 now;

	spin_lock_irqsave(&log_lock, *flags);
	now = ktime_get_ns();
	return trouble ? take_trouble_slot(trouble, now) : take_slot(&events, now, 0);
}

void rt_log_end(unsigned long flags)
	__releases(&log_lock)
{
	if (unlikely(wake_wanted) && waker) {
		wake_wanted = false;
		waker();
	}
	spin_unlock_irqrestore(&log_lock, flags);
}

u64 rt_log_next_seq(void)
{
	unsigned long flags;
	u64 seq;

	spin_lock_irqsave(&log_lock, flags);
	seq = next_seq;
	spin_unlock_irqrestore(&log_lock, flags);
	return seq;
}

static const struct rt_event *by_age(const struct ring *ring, unsigned int place)
{
	return &ring->slots[(ring->next + ring->size - ring->used + place) % ring->size];
}

static const struct rt_event *first_from(const struct ring *ring, u64 seq)
{
	unsigned int low = 0, high = ring->used, middle;

	lockdep_assert_held(&log_lock);

	while (low < high) {
		middle = (low + high) / 2;
		if (by_age(ring, middle)->seq < seq)
			low = middle + 1;
		else
			high = middle;
	}
	return low < ring->used ? by_age(ring, low) : NULL;
}

/* Copies the first event from @from_seq on. The copy needs rt_event_release(). */
bool rt_log_read(u64 from_seq, struct rt_event *copy)
{
	const struct rt_event *event, *trouble;
	unsigned long flags;

	rt_assert_srcu();

	spin_lock_irqsave(&log_lock, flags);
	event = first_from(&events, from_seq);
	trouble = first_from(&troubles, from_seq);
	if (!event || (trouble && trouble->seq < event->seq))
		event = trouble;
	if (event) {
		*copy = *event;
		rt_event_hold(&copy->references);
	}
	spin_unlock_irqrestore(&log_lock, flags);
	return event;
}

void rt_log_count_lost(u64 count)
{
	atomic64_add(count, &lost);
}

u64 rt_log_lost(void)
{
	return atomic64_read(&lost);
}

/* @wake is called in any context, and never after it has been replaced. */
void rt_log_set_waker(void (*wake)(void))
{
	spin_lock_irq(&log_lock);
	waker = wake;
	spin_unlock_irq(&log_lock);
}

/* Asks for one call of the waker as soon as event @seq exists. Otherwise posting wakes nobody. */
void rt_log_wake_after(u64 seq)
{
	spin_lock_irq(&log_lock);
	if (seq >= next_seq)
		wake_wanted = true;
	else if (waker)
		waker();
	spin_unlock_irq(&log_lock);
}
