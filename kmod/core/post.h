/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_POST_H
#define RT_CORE_POST_H

#include "device.h"

/**
 * struct rt_report - what a hook knows of something that has just happened
 * @type: what happened
 * @object: to what
 * @on_many_devices: it also concerns devices other than @device, so none is named
 * @device: on which device, if that is known
 * @holding: to whom, unless it happened to the device itself. It is the one for @device.
 * @record: the object's record, if it has one
 * @just_read: the columns of @record that were read for this event
 * @fields: otherwise what is known of the object, if anything
 * @details: the event's own fields, if it has any
 * @limit_cgroup: the cgroup whose limit refused a verb, if one did
 *
 * Private to its poster.
 */
struct rt_report {
	enum restrack_event_type type;
	enum restrack_object_type object;
	bool on_many_devices;
	struct rt_device *device;
	struct rt_holding *holding;
	const struct rt_record *record;
	u64 just_read;
	const struct rt_row *fields;
	const struct rt_row *details;
	struct rt_cgroup *limit_cgroup;
};

/* For a caller that has the owner's lock. */
u64 rt_event_post_locked(const struct rt_report *report);

u64 rt_event_post(const struct rt_report *report);
void rt_event_post_for(const struct rt_creator *owner, struct rt_report *report);

#endif
