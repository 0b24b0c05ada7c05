/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_LOG_READER_H
#define RT_CORE_LOG_READER_H

#include "log.h"

/**
 * struct rt_log_reader - goes through the events of all streams in the order of their seqs
 * @end_seq: the first that it leaves out; 0 until it is open
 * @overtaken: an event was dropped before it got there. Its user may clear this.
 * @count: how many chunks it has yet to finish
 * @heap: those, with the lowest seq on top
 *
 * It holds no reference, so a reader that stalls holds up nothing. Its user serializes the calls.
 */
struct rt_log_reader {
	u64 end_seq;
	bool overtaken;
	size_t count;
	struct rt_log_place *heap;
};

/* These three may sleep, and need rt_srcu. */
int rt_log_reader_open(struct rt_log_reader *reader, u64 from_seq, u64 audience);
bool rt_log_read(struct rt_log_reader *reader, u64 from_seq, struct rt_event *copy);
void rt_log_visit_losses(u64 audience,
			 void (*visit)(const struct rt_account *account,
				       const struct rt_loss *loss, void *context),
			 void *context);

void rt_log_reader_close(struct rt_log_reader *reader);

#endif
