// SPDX-License-Identifier: GPL-2.0
/* Counters' last values, which the log keeps after the counters and their drivers have gone. */

#include <linux/list.h>

#include "memory.h"
#include "reading.h"

/* A driver has one list of names for each choice of its optional counters. */
#define MAX_NAME_LISTS 256

/* Doesn't change once it is in name_lists. */
struct name_list {
	struct list_head node;
	size_t size;
	char names[];
};

/* Guards both. */
static DEFINE_SPINLOCK(names_lock);
static LIST_HEAD(name_lists);
static unsigned int name_list_count;

struct rt_reading *rt_reading_create(u32 cntn, u32 count)
{
	struct rt_reading *reading = rt_zalloc(struct_size(reading, values, count), RT_GFP_HOOK);

	if (!reading)
		return NULL;
	refcount_set(&reading->references, 1);
	reading->cntn = cntn;
	reading->count = count;
	return reading;
}

void rt_reading_free(struct rt_reading *reading)
{
	rt_free(reading, struct_size(reading, values, reading->count));
}

static struct name_list *find_or_add(const char *names, size_t size)
{
	struct name_list *list;

	lockdep_assert_held(&names_lock);

	list_for_each_entry(list, &name_lists, node)
		if (list->size == size && !memcmp(list->names, names, size))
			return list;
	if (name_list_count == MAX_NAME_LISTS)
		return NULL;
	list = rt_zalloc(struct_size(list, names, size), RT_GFP_HOOK);
	if (!list)
		return NULL;
	list->size = size;
	memcpy(list->names, names, size);
	list_add(&list->node, &name_lists);
	name_list_count++;
	return list;
}

/* Returns a copy that all readings with these names share. */
const char *rt_reading_keep_names(const char *names, size_t size)
{
	struct name_list *list;
	unsigned long flags;

	spin_lock_irqsave(&names_lock, flags);
	list = find_or_add(names, size);
	spin_unlock_irqrestore(&names_lock, flags);
	return list ? list->names : NULL;
}

/* For when no reading is left. */
void rt_readings_stop(void)
{
	struct name_list *list, *next;

	list_for_each_entry_safe(list, next, &name_lists, node)
		rt_free(list, struct_size(list, names, list->size));
}
