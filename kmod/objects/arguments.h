/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_ARGUMENTS_H
#define RT_OBJECTS_ARGUMENTS_H

/*
 * Puts what a failed verb asked for in its event. A value goes in the object's field of that name
 * if it has one, and else in the event's. What can't be read is left out.
 */

#include "failed_verb.h"

/* Copies the struct of a command of write(). False for a method, or if it can't be read. */
#define rt_read_command(failure, into)							\
	(!(failure)->command.method &&							\
	 !copy_from_user_nofault(into, (failure)->command.payload, sizeof(*(into))))

void rt_ask(struct rt_failure *failure, unsigned int field, u64 value);
u64 rt_asked(const struct rt_failure *failure, unsigned int field);
void rt_ask_for_object(struct rt_failure *failure, unsigned int field, enum restrack_kind kind,
		       u32 handle);
void rt_ask_about(struct rt_failure *failure, u32 handle);

/* The same for a method's attributes, which may be absent. */
void rt_ask_attr(struct rt_failure *failure, unsigned int field, u16 id);
void rt_ask_attr_for_object(struct rt_failure *failure, unsigned int field, enum restrack_kind kind,
			    u16 id);

void rt_ask_for_path(struct rt_failure *failure, const struct ib_uverbs_ah_attr *path);

#endif
