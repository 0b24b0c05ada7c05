/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_HOST_UVERBS_H
#define RT_HOST_UVERBS_H

#include <linux/types.h>

/**
 * struct rt_verb_call - what is known of a verb that a program has called, until it returns
 * @has_access: the verb has reached a driver's MR registration
 * @access: the access that it asked for there
 *
 * Private to the calling task.
 */
struct rt_verb_call {
	bool has_access;
	u32 access;
};

int rt_uverbs_start(void);
void rt_uverbs_stop(void);
struct rt_verb_call *rt_current_verb_call(void);

#endif
