/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_READING_H
#define RT_CORE_READING_H

#include <linux/refcount.h>
#include <linux/types.h>

/**
 * struct rt_reading - a counter's values at one moment
 * @references: its maker's or its event's, and those of readers
 * @cntn: the counter's number
 * @count: how many values; 0 if they aren't known
 * @mixed: it has counted for several owners, so callers in containers don't see it
 * @names: the values' names one after another, each with its NUL. Good until the module unloads.
 * @values: the values
 *
 * Doesn't change once it is in an event.
 */
struct rt_reading {
	refcount_t references;
	u32 cntn;
	u32 count;
	bool mixed;
	const char *names;
	u64 values[];
};

/* All of these work in any context. Those that return a pointer return NULL for lack of memory. */
struct rt_reading *rt_reading_create(u32 cntn, u32 count);
const char *rt_reading_keep_names(const char *names, size_t size);
void rt_reading_free(struct rt_reading *reading);

static inline struct rt_reading *rt_reading_hold(struct rt_reading *reading)
{
	if (unlikely(reading))
		refcount_inc(&reading->references);
	return reading;
}

static inline void rt_reading_put(struct rt_reading *reading)
{
	if (unlikely(reading) && refcount_dec_and_test(&reading->references))
		rt_reading_free(reading);
}

void rt_readings_stop(void);

#endif
