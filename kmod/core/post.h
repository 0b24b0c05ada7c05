/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_POST_H
#define RT_CORE_POST_H

#include "device.h"
#include "reading.h"

/**
 * struct rt_report - what a hook knows of something that has just happened
 * @type: what happened
 * @object: to what
 * @device: on which device, if that is known
 * @holding: to whom, unless it happened to the device itself
 * @record: the object's record, if it has one
 * @fields: otherwise what is known of the object, if anything
 * @details: the event's own fields, if it has any
 * @limit_cgroup: the cgroup whose limit refused a verb, if one did
 * @reading: the last values of a destroyed QP's counter, if it had one
 *
 * Private to its poster.
 */
struct rt_report {
	enum restrack_event_type type;
	enum restrack_object_type object;
	struct rt_device *device;
	struct rt_holding *holding;
	const struct rt_record *record;
	const struct rt_row *fields;
	const struct rt_row *details;
	struct rt_cgroup *limit_cgroup;
	struct rt_reading *reading;
};

u64 rt_event_post(const struct rt_report *report);

#endif
