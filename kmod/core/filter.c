// SPDX-License-Identifier: GPL-2.0
#include <linux/minmax.h>
#include <linux/string.h>

#include "filter.h"
#include "members.h"

#define for_each_value(value, condition) \
	for (value = (condition)->values; value < (condition)->values + (condition)->count; value++)

static inline bool number_matches(const struct rt_condition *condition, u64 number)
{
	const union rt_filter_value *value;

	for_each_value(value, condition)
		if (number >= value->range.min && number <= value->range.max)
			return true;
	return number & condition->any_bits;
}

/* The kernel's tolower() is Latin-1, under which bytes of different UTF-8 letters would match. */
static char ascii_lower(char c)
{
	return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool is_same_or_below(const char *text, const union rt_filter_value *value)
{
	const char *wanted = value->text;

	for (; *wanted && ascii_lower(*text) == ascii_lower(*wanted); wanted++)
		text++;
	if (!value->is_subtree)
		return !*wanted && !*text;
	/* The subtree may be named with a slash at its end, as the root must be. */
	if (*wanted)
		return !*text && !strcmp(wanted, "/");
	return !*text || *text == '/' || wanted[-1] == '/';
}

static bool text_matches(const struct rt_condition *condition, const char *text)
{
	const union rt_filter_value *value;

	for_each_value(value, condition)
		if (is_same_or_below(text, value))
			return true;
	return false;
}

/* @length is 4 or 16, and @bits counts from the start of those bytes. */
void rt_network_init(struct rt_network *network, const void *bytes, size_t length, u8 bits)
{
	size_t padding = sizeof(network->bytes) - length;

	*network = (struct rt_network){
		.bytes = { [10] = 0xff, [11] = 0xff },
		.bits = padding * BITS_PER_BYTE + bits,
	};
	memcpy(network->bytes + padding, bytes, length);
}

static bool is_in_network(const u8 *address, const struct rt_network *network)
{
	unsigned int whole = network->bits / BITS_PER_BYTE, rest = network->bits % BITS_PER_BYTE;

	return !memcmp(address, network->bytes, whole) &&
	       !(rest && (address[whole] ^ network->bytes[whole]) >> (BITS_PER_BYTE - rest));
}

static bool address_matches(const struct rt_condition *condition, const struct rt_address *address)
{
	const union rt_filter_value *value;
	struct rt_network mapped;

	rt_network_init(&mapped, address->bytes, address->length == 4 ? 4 : 16, 0);
	for_each_value(value, condition)
		if (is_in_network(mapped.bytes, &value->network))
			return true;
	return false;
}

static bool list_matches(const struct rt_condition *condition, struct rt_members *members,
			 u32 parent)
{
	const union rt_filter_value *value;
	u32 member;

	for_each_value(value, condition)
		if (value->range.min <= U32_MAX &&
		    rt_members_read(members, parent, value->range.min, &member, 1) &&
		    member <= value->range.max)
			return true;
	return false;
}

/*
 * A filter on pid also matches the tid, because rdma shows that as the pid. A filter on time
 * also matches last-time, so that an old event which still repeats counts as recent.
 */
static unsigned int also_matched(unsigned int field)
{
	if (field == RESTRACK_A_PID)
		return RESTRACK_A_TID;
	return field == RESTRACK_A_TIME ? RESTRACK_A_LAST_TIME : 0;
}

static inline bool has_match(const struct rt_condition *condition, const struct rt_row *row)
{
	const struct rt_column *column;
	unsigned int other;
	u64 bit;

	row = rt_row_with(row, condition->field);
	bit = rt_field_bit(row->layout, condition->field);
	if (!bit)
		return false;
	column = rt_field_column(row->layout, condition->field);
	if (!(row->present & bit))
		return column->type == RT_FLAG && number_matches(condition, 0);

	if (column->type == RT_TEXT)
		return text_matches(condition, rt_column_pointer(column, row->data));
	if (column->type == RT_ADDRESS)
		return address_matches(condition, (const void *)row->data + column->offset);
	if (column->type == RT_LIST)
		return list_matches(condition, (void *)rt_column_pointer(column, row->data),
				    rt_row_get(row, row->layout->id_field));
	if (number_matches(condition, rt_column_number(column, row->data)))
		return true;

	other = also_matched(condition->field);
	return other && rt_row_has(row, other) && number_matches(condition, rt_row_get(row, other));
}

bool rt_condition_holds(const struct rt_condition *condition, const struct rt_row *row)
{
	return has_match(condition, row) != condition->negated;
}

/* Whether a condition on a number may hold for one from @min to @max. */
bool rt_condition_allows(const struct rt_condition *condition, u64 min, u64 max)
{
	const union rt_filter_value *value;

	for_each_value(value, condition) {
		if (condition->negated && value->range.min <= min && value->range.max >= max)
			return false;
		if (!condition->negated && value->range.min <= max && value->range.max >= min)
			return true;
	}
	return condition->negated || condition->any_bits;
}

/* Whether a row may match, of which only the fields in @part are known. */
bool rt_filter_may_match(const struct rt_filter *filter, const struct rt_row *part)
{
	const struct rt_condition *condition = filter->conditions;

	for (; condition < filter->conditions + filter->count; condition++)
		if (rt_row_has(part, condition->field) && !rt_condition_holds(condition, part))
			return false;
	return true;
}

/**
 * rt_filter_next_range() - skip the values of a field that can't match
 * @filter: the filter
 * @field: a numeric field
 * @range: the values yet to be tried; narrowed to the first stretch of them that may match
 *
 * Return: false if none can match.
 */
bool rt_filter_next_range(const struct rt_filter *filter, unsigned int field,
			  struct rt_range *range)
{
	const struct rt_condition *condition = filter->conditions;
	const union rt_filter_value *value;
	const struct rt_range *next = NULL;

	/* One condition is enough to narrow by: every row is still tested against them all. */
	while (condition < filter->conditions + filter->count &&
	       (condition->field != field || condition->any_bits || condition->negated))
		condition++;
	if (condition == filter->conditions + filter->count)
		return range->min <= range->max;

	for_each_value(value, condition)
		if (value->range.max >= range->min && (!next || value->range.min < next->min))
			next = &value->range;
	if (!next)
		return false;

	range->min = max(range->min, next->min);
	range->max = min(range->max, next->max);
	return range->min <= range->max;
}
