/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_ORIGIN_H
#define RT_CORE_ORIGIN_H

#include "identity.h"

#define RT_DEVICE_NAME_SIZE 64

struct rt_device_name {
	char text[RT_DEVICE_NAME_SIZE];
} __aligned(8);

/**
 * struct rt_origin - the owner and the device of a run of events, as they were then
 * @refs: the events', and that of the pen which may write more
 * @has_owner: @owner is set; otherwise the events are the device's own
 * @has_device: the three members about the device are set
 * @device_index: the device's index
 * @name_version: tells whether the device has been renamed since
 * @owner: holds references to its pids and its cgroup
 * @device_name: the device's name
 *
 * Doesn't change once it is in an event.
 */
struct rt_origin {
	refcount_t refs;
	bool has_owner;
	bool has_device;
	u32 device_index;
	unsigned int name_version;
	struct rt_identity owner;
	struct rt_device_name device_name;
};

struct rt_origin *rt_origin_create(const struct rt_identity *owner);
void rt_origin_free(struct rt_origin *origin);

static inline struct rt_origin *rt_origin_hold(struct rt_origin *origin)
{
	refcount_inc(&origin->refs);
	return origin;
}

static inline void rt_origin_put(struct rt_origin *origin)
{
	if (origin && refcount_dec_and_test(&origin->refs))
		rt_origin_free(origin);
}

#endif
