/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_FILTER_H
#define RT_CORE_FILTER_H

#include "row.h"

struct rt_range {
	u64 min;
	u64 max;
};

/* The addresses that begin with the first @bits of @bytes. IPv4 is in its IPv6 form. */
struct rt_network {
	u8 bytes[16];
	u8 bits;
};

union rt_filter_value {
	struct rt_range range;
	struct {
		const char *text;
		bool is_subtree;
	};
	struct rt_network network;
};

/**
 * struct rt_condition - a test of one field, which holds if any of its values matches
 * @field: the field
 * @negated: it holds if none does
 * @any_bits: for a set of flags, bits of which one is enough
 * @count: how many values it has
 * @values: ranges, texts or networks, as the field's type requires
 */
struct rt_condition {
	unsigned int field;
	bool negated;
	u64 any_bits;
	size_t count;
	const union rt_filter_value *values;
};

/* Conditions that must all hold, and the array that has all their values. Never changes. */
struct rt_filter {
	size_t count;
	struct rt_condition conditions[RESTRACK_MAX_FILTERS];
	union rt_filter_value *values;
};

void rt_network_init(struct rt_network *network, const void *bytes, size_t length, u8 bits);
bool rt_condition_allows(const struct rt_condition *condition, u64 min, u64 max);
bool rt_filter_may_match(const struct rt_filter *filter, const struct rt_row *part);
bool rt_condition_holds(const struct rt_condition *condition, const struct rt_row *row);
bool rt_filter_next_range(const struct rt_filter *filter, unsigned int field,
			  struct rt_range *range);

static inline bool rt_filter_tests(const struct rt_filter *filter, unsigned int field)
{
	size_t i;

	for (i = 0; i < filter->count; i++)
		if (filter->conditions[i].field == field)
			return true;
	return false;
}

/* Tests the conditions on all but the columns in @later. */
static inline bool rt_filter_matches(const struct rt_filter *filter, const struct rt_row *row,
				     u64 later)
{
	size_t i;

	for (i = 0; i < filter->count; i++) {
		const struct rt_condition *condition = &filter->conditions[i];

		if (!(rt_field_bit(row->layout, condition->field) & later) &&
		    !rt_condition_holds(condition, row))
			return false;
	}
	return true;
}

#endif
