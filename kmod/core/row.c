// SPDX-License-Identifier: GPL-2.0
#include <linux/build_bug.h>
#include <linux/string.h>

#include "row.h"

/* The generator places the columns by these sizes. */
static_assert(sizeof(struct rt_address) == 20 && sizeof(void *) <= 8);

static void set_bytes(struct rt_row *row, unsigned int field, const void *value)
{
	u64 bit = rt_field_bit(row->layout, field);
	const struct rt_column *column;

	if (!bit)
		return;
	column = rt_field_column(row->layout, field);
	memcpy(row->data + column->offset, value, column->size);
	row->present |= bit;
}

/* NULL unsets the field. */
void rt_row_set_text(struct rt_row *row, unsigned int field, const char *text)
{
	if (text)
		set_bytes(row, field, &text);
	else
		rt_row_unset(row, field);
}

/* The list is those of @members whose parent is the row's own id. */
void rt_row_set_list(struct rt_row *row, unsigned int field, struct rt_members *members)
{
	set_bytes(row, field, &members);
}

void rt_row_set_address(struct rt_row *row, unsigned int field, const void *bytes, size_t length)
{
	u64 bit = rt_field_bit(row->layout, field);
	struct rt_address *address;

	if (!bit)
		return;
	address = (void *)row->data + rt_field_column(row->layout, field)->offset;
	address->length = length;
	if (length == sizeof(address->bytes))
		memcpy(address->bytes, bytes, sizeof(address->bytes));
	else
		memcpy_and_pad(address->bytes, sizeof(address->bytes), bytes, length, 0);
	row->present |= bit;
}

/* Returns whether that made a difference. */
bool rt_row_apply(struct rt_row *row, const struct rt_row *change)
{
	u64 present = (row->present & ~change->forgotten) | change->present;
	bool differs = present != row->present;
	u64 left;

	row->present = present;
	for (left = change->present; left; left &= left - 1) {
		const struct rt_column *column = &row->layout->columns[__ffs64(left)];
		const u32 *from = (const u32 *)(change->data + column->offset);
		u32 *to = (u32 *)(row->data + column->offset);
		unsigned int i;

		if (column->size < sizeof(u32)) {
			u64 value = rt_column_number(column, change->data);

			differs |= value != rt_column_number(column, row->data);
			rt_column_set(column, row->data, value);
		}
		for (i = 0; i < column->size / sizeof(u32); i++) {
			differs |= to[i] != from[i];
			to[i] = from[i];
		}
	}
	return differs;
}
