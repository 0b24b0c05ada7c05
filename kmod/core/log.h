/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_H
#define RT_CORE_LOG_H

#include "event.h"

/* Hashes that tell whether an error or a failed verb repeats an earlier one. */
struct rt_likeness {
	u32 sort;
	u32 exact;
};

int rt_log_start(void);
void rt_log_stop(void);

struct rt_event *rt_log_begin(const struct rt_likeness *trouble, unsigned long *flags);
void rt_log_end(unsigned long flags);

u64 rt_log_next_seq(void);
bool rt_log_read(u64 from_seq, struct rt_event *copy);
void rt_log_count_lost(u64 count);
u64 rt_log_lost(void);

void rt_log_set_waker(void (*wake)(void));
void rt_log_wake_after(u64 next_seq);

#endif
