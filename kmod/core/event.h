/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_EVENT_H
#define RT_CORE_EVENT_H

#include "device.h"
#include "reading.h"

enum rt_event_flag {
	RT_EVENT_HAS_DEVICE	= BIT(0),
	RT_EVENT_HAS_OWNER	= BIT(1),
	RT_EVENT_HAS_RECORD	= BIT(2),
	RT_EVENT_ADOPTED	= BIT(3),
	/* It is also counted in an earlier event, which stands for it in the log. */
	RT_EVENT_REPEAT		= BIT(4),
};

/* What an event holds references to. */
struct rt_event_references {
	struct rt_pids *process;
	struct rt_pids *thread;
	struct rt_cgroup *cgroup;
	struct rt_cgroup *limit_cgroup;
	struct rt_reading *reading;
};

/**
 * struct rt_event - a slot of a ring, under the log's lock, or a reader's copy of one
 * @seq: its number
 * @time: when it happened, by the monotonic clock
 * @last_time: when the last of its repeats did
 * @repeats: how many there were
 * @age: how old its object was
 * @device_index: the device's index
 * @tid: the thread that made the object or called the verb
 * @type: enum restrack_event_type
 * @object: enum restrack_object_type
 * @flags: enum rt_event_flag
 * @references: keep the pointers here and in @owner good
 * @owner: the owner as it was
 * @device_name: the device's name as it was
 * @present: which of the event's own fields it has
 * @data: their values
 * @object_present: which of its object's fields it has
 * @object_data: their values
 */
struct rt_event {
	u64 seq;
	u64 time;
	u64 last_time;
	u64 repeats;
	u64 age;
	u32 device_index;
	pid_t tid;
	u8 type;
	u8 object;
	u8 flags;
	struct rt_event_references references;
	struct rt_identity owner;
	struct rt_device_name device_name;
	u64 present;
	u64 data[RT_EVENT_STORED_SIZE / sizeof(u64)];
	u64 object_present;
	u64 object_data[RT_STORED_SIZE / sizeof(u64)];
};

static inline void rt_event_hold(const struct rt_event_references *references)
{
	rt_pids_hold(references->process);
	rt_pids_hold(references->thread);
	rt_cgroup_hold(references->cgroup);
	rt_cgroup_hold(references->limit_cgroup);
	rt_reading_hold(references->reading);
}

static inline void rt_event_release(const struct rt_event_references *references)
{
	rt_pids_put(references->process);
	rt_pids_put(references->thread);
	rt_cgroup_put(references->cgroup);
	rt_cgroup_put(references->limit_cgroup);
	rt_reading_put(references->reading);
}

#endif
