/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_VERB_COMMAND_H
#define RT_WATCH_VERB_COMMAND_H

#include "uapi/restrack.h"
#include "uverbs.h"

/* Which verb a program called, and the arguments that matter. 0 where it has no such argument. */
struct rt_verb_command {
	enum restrack_verb verb;
	enum restrack_object_type object;
	u64 start;
	u64 length;
	u32 access;
	u32 cqe;
	u32 qp_type;
	u32 work_requests;
	u32 send_sge;
	u32 recv_sge;
	u32 attr_mask;
	u32 qp_state;
};

bool rt_verb_command_read(const struct rt_verb_call *call, struct rt_verb_command *command);

#endif
