/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_NETLINK_ENCODE_H
#define RT_NETLINK_ENCODE_H

#include <linux/skbuff.h>

#include "core/reading.h"
#include "core/row.h"

/* Leaves room for the rest of a destroy event in the smallest buffer that events get. */
#define RT_ENCODED_READING_SIZE 3072

/**
 * struct rt_encoder - writes rows into the replies of one dump
 * @reply: the buffer being filled
 * @portid: the reader's socket
 * @seq: the number of its request
 * @next_member: where the list of a row that didn't fit goes on, or 0
 * @shared_columns: those that a run of rows has in common
 * @shared_length: how much of @shared they take
 * @shared: their attributes
 *
 * Private to its dump.
 */
struct rt_encoder {
	struct sk_buff *reply;
	u32 portid;
	u32 seq;
	u32 next_member;
	u64 shared_columns;
	size_t shared_length;
	u8 shared[512];
};

void rt_encode_shared(struct rt_encoder *encoder, const struct rt_row *row, u64 columns);
int rt_encode_row(struct rt_encoder *encoder, const struct rt_row *row, u64 columns,
		  const void *driver_data, size_t driver_data_length);
size_t rt_encode_reading(void *buffer, const struct rt_reading *reading);
int rt_encode_end(struct rt_encoder *encoder, u64 next_seq, u64 whole_since, bool announced);

#endif
