// SPDX-License-Identifier: GPL-2.0
/*
 * From a row to a message. This is most of the kernel's work in a listing, so attributes are
 * written in place: nla_put() makes four calls for each.
 */

#include <uapi/rdma/rdma_netlink.h>

#include "core/members.h"
#include "encode.h"
#include "family.h"

#define MEMBER_BATCH 32
#define SHARED_STEP 16
#define FLAG_SIZE NLA_HDRLEN
#define U32_SIZE (NLA_HDRLEN + sizeof(u32))

/* The most that an attribute other than a text or a list takes. */
#define FIXED_SIZE (NLA_HDRLEN + 16)

static inline void *put_header(void *at, unsigned int type, size_t length)
{
	*(struct nlattr *)at = (struct nlattr){ .nla_len = NLA_HDRLEN + length, .nla_type = type };
	return at + NLA_HDRLEN;
}

static inline void *put_u32(void *at, unsigned int type, u32 value)
{
	*(u32 *)put_header(at, type, sizeof(value)) = value;
	return at + U32_SIZE;
}

/* With no pad attribute, so the value is aligned to four bytes only. */
static inline void *put_u64(void *at, unsigned int type, u64 value)
{
	memcpy(put_header(at, type, sizeof(value)), &value, sizeof(value));
	return at + NLA_HDRLEN + sizeof(value);
}

static void *put_address(void *at, unsigned int type, const struct rt_address *address)
{
	memcpy(put_header(at, type, address->length), address->bytes, sizeof(address->bytes));
	return at + NLA_HDRLEN + address->length;
}

/* @limit leaves room for the header and the padding. Returns NULL if the text passes it. */
static inline void *put_text(void *at, const void *limit, unsigned int type, const char *text)
{
	char *start = at + NLA_HDRLEN, *to = start;

	while ((*to++ = *text++))
		if ((void *)to > limit)
			return NULL;
	put_header(at, type, to - start);
	*(u32 *)to = 0;
	return start + NLA_ALIGN(to - start);
}

static void *put_bytes(void *at, const void *limit, unsigned int type, const void *bytes,
		       size_t length)
{
	if (at + nla_total_size(length) > limit)
		return NULL;
	memcpy_and_pad(put_header(at, type, length), NLA_ALIGN(length), bytes, length, 0);
	return at + nla_total_size(length);
}

/* Writes as many members as fit, and marks the message if some are left. */
static void *put_list(struct rt_encoder *encoder, void *at, const void *limit,
		      const struct rt_row *row, const struct rt_column *column)
{
	struct rt_members *members = (void *)rt_column_pointer(column, row->data);
	u32 parent = rt_row_get(row, row->layout->id_field);
	u32 batch[MEMBER_BATCH], first = encoder->next_member;
	size_t count, i;

	do {
		count = rt_members_read(members, parent, first, batch, MEMBER_BATCH);
		for (i = 0; i < count; i++) {
			if (at > limit) {
				encoder->next_member = batch[i];
				return put_header(at, RESTRACK_A_MORE, 0);
			}
			at = put_u32(at, column->field, batch[i]);
			first = batch[i] + 1;
		}
	} while (count == MEMBER_BATCH);

	encoder->next_member = 0;
	return at;
}

/* Leaves a list to the caller, as that must come last. Returns NULL if they don't fit. */
static __always_inline void *put_columns(void *at, const void *limit, const struct rt_row *row,
					 u64 columns, const struct rt_column **list)
{
	const struct rt_column *column, *all = row->layout->columns;
	u64 left, present = row->present & columns;

	for (left = present & row->layout->words; left; left &= left - 1) {
		column = &all[__ffs64(left)];
		at = put_u32(at, column->field, *(const u32 *)(row->data + column->offset));
		if (at > limit)
			return NULL;
	}
	for (left = present & ~row->layout->words; left; left &= left - 1) {
		column = &all[__ffs64(left)];
		if (column->type == RT_U32)
			at = put_u32(at, column->field, rt_column_number(column, row->data));
		else if (column->type == RT_U64)
			at = put_u64(at, column->field, rt_column_number(column, row->data));
		else if (column->type == RT_TEXT)
			at = put_text(at, limit, column->field,
				      rt_column_pointer(column, row->data));
		else if (column->type == RT_FLAG)
			at = put_header(at, column->field, 0);
		else if (column->type == RT_ADDRESS)
			at = put_address(at, column->field, (void *)row->data + column->offset);
		else
			*list = column;
		if (!at || at > limit)
			return NULL;
	}
	return at;
}

/* Encodes @columns once, for this row and those after it. If they are too long, it does nothing. */
void rt_encode_shared(struct rt_encoder *encoder, const struct rt_row *row, u64 columns)
{
	void *start = encoder->shared, *end;
	const struct rt_column *no_list;

	columns &= ~row->layout->lists;
	end = put_columns(start, start + sizeof(encoder->shared) - FIXED_SIZE, row, columns,
			  &no_list);
	encoder->shared_columns = end ? columns : 0;
	encoder->shared_length = end ? end - start : 0;
}

/* In whole steps, which the room beyond @limit allows. */
static inline void *put_shared(const struct rt_encoder *encoder, void *at, const void *limit)
{
	size_t length = encoder->shared_length, done;

	if (at + length > limit)
		return NULL;
	for (done = 0; done < length; done += SHARED_STEP)
		__builtin_memcpy(at + done, encoder->shared + done, SHARED_STEP);
	return at + length;
}

/* Returns where the attributes go, or NULL. One that starts at or below *limit will fit. */
static inline void *begin_message(struct rt_encoder *encoder, const void **limit)
{
	void *start = skb_tail_pointer(encoder->reply);
	void *at = start + NLMSG_HDRLEN + GENL_HDRLEN;

	*limit = start + skb_tailroom(encoder->reply) - FIXED_SIZE - FLAG_SIZE;
	return at <= *limit ? at : NULL;
}

static inline void end_message(struct rt_encoder *encoder, const void *end)
{
	struct nlmsghdr *header = (void *)skb_tail_pointer(encoder->reply);

	*header = (struct nlmsghdr){
		.nlmsg_len = end - (void *)header,
		.nlmsg_type = rt_family.id,
		.nlmsg_flags = NLM_F_MULTI,
		.nlmsg_seq = encoder->seq,
		.nlmsg_pid = encoder->portid,
	};
	*(struct genlmsghdr *)nlmsg_data(header) = (struct genlmsghdr){
		.cmd = RESTRACK_CMD_ROW_GET,
		.version = RESTRACK_FAMILY_VERSION,
	};
	__skb_put(encoder->reply, header->nlmsg_len);
}

/*
 * Adds a message with those of @columns that the row has. Returns -EMSGSIZE if it doesn't
 * fit, or if only a part of its list did: then the same row should come again.
 */
int rt_encode_row(struct rt_encoder *encoder, const struct rt_row *row, u64 columns,
		  const void *driver_data, size_t driver_data_length)
{
	const struct rt_column *list = NULL;
	const void *limit;
	void *at = begin_message(encoder, &limit);

	if (at)
		at = put_shared(encoder, at, limit);
	if (at)
		at = put_columns(at, limit, row, columns & ~encoder->shared_columns, &list);
	if (at && row->also)
		at = put_columns(at, limit, row->also, U64_MAX, &list);
	if (at && driver_data_length)
		at = put_bytes(at, limit, RESTRACK_A_DRIVER_DATA, driver_data, driver_data_length);
	if (!at)
		return -EMSGSIZE;

	if (list)
		at = put_list(encoder, at, limit, row, list);
	end_message(encoder, at);
	return encoder->next_member ? -EMSGSIZE : 0;
}

/*
 * Writes the values as NLDEV writes a counter's, so that readers need know only one form. Returns
 * their length, or 0 if there are none or they pass RT_ENCODED_READING_SIZE.
 */
size_t rt_encode_reading(void *buffer, const struct rt_reading *reading)
{
	const void *limit = buffer + RT_ENCODED_READING_SIZE - FIXED_SIZE;
	void *at = buffer + NLA_HDRLEN, *entry;
	const char *name = reading->names;
	unsigned int i;

	if (!reading->count)
		return 0;
	for (i = 0; i < reading->count; i++, name += strlen(name) + 1) {
		entry = at;
		at = put_bytes(entry + NLA_HDRLEN, limit, RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_NAME,
			       name, strlen(name) + 1);
		if (!at)
			return 0;
		at = put_u64(at, RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY_VALUE, reading->values[i]);
		put_header(entry, RDMA_NLDEV_ATTR_STAT_HWCOUNTER_ENTRY, at - entry - NLA_HDRLEN);
	}
	put_header(buffer, RDMA_NLDEV_ATTR_STAT_HWCOUNTERS, at - buffer - NLA_HDRLEN);
	return at - buffer;
}

/* The last message of a listing of events. @whole_since is 0 if nothing that matters is gone. */
int rt_encode_end(struct rt_encoder *encoder, u64 next_seq, u64 whole_since, bool announced)
{
	const void *limit;
	void *at = begin_message(encoder, &limit);

	if (!at || at + 2 * FIXED_SIZE > limit)
		return -EMSGSIZE;
	at = put_u64(at, RESTRACK_A_NEXT_SEQ, next_seq);
	if (whole_since) {
		at = put_header(at, RESTRACK_A_GONE, 0);
		at = put_u64(at, RESTRACK_A_WHOLE_SINCE, whole_since);
	}
	if (!announced)
		at = put_header(at, RESTRACK_A_UNANNOUNCED, 0);
	end_message(encoder, at);
	return 0;
}
