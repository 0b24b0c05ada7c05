/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_TRANSITION_H
#define RT_CORE_TRANSITION_H

#include "description.h"

#define RT_STATE_UNKNOWN U32_MAX

void rt_error_details(const struct rt_error *error, struct rt_row *details);
void rt_keep_overtaking_error(u32 before, struct rt_row *row);
u32 rt_state_of(const struct rt_row *row);
enum restrack_event_type rt_transition(struct rt_record *record, u32 before, struct rt_row *row,
				       struct rt_row *details);

#endif
