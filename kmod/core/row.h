/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_ROW_H
#define RT_CORE_ROW_H

#include <linux/bitops.h>
#include <linux/limits.h>
#include <linux/types.h>

#include "sizes.h"
#include "uapi/restrack.h"

enum rt_type {
	RT_FLAG,
	RT_U32,
	RT_U64,
	RT_TEXT,
	RT_ADDRESS,
	RT_LIST,
};

struct rt_address {
	u32 length;
	u8 bytes[16];
};

/**
 * struct rt_column - where one kind of row keeps one field
 * @field: the field
 * @offset: in the row's data
 * @type: enum rt_type
 * @size: in bytes. An RT_U32 that is always small takes one or two.
 * @parent: if it is the id of an object that this one uses, that object's kind
 */
struct rt_column {
	u16 field;
	u16 offset;
	u8 type;
	u8 size;
	u8 parent;
} __aligned(8);

/**
 * struct rt_layout - where one kind of row keeps its fields
 * @name: the kind's name
 * @kind: the kind
 * @id_field: the field that its table is keyed by, if it has a table
 * @count_field: for a kind of object, the field that says how many there are
 * @stored_size: how many leading bytes of a row's data a record keeps
 * @is_subject: it can't be listed, and only lends its fields to events
 * @derived: columns that a record doesn't keep
 * @detail: columns that are sent on request only
 * @fresh: columns that change without a hook
 * @transient: those of them that are out of date as soon as they have been read
 * @admin: columns that need privilege
 * @parents: columns that name an object which this one uses
 * @columns: the columns, in the order in which they are shown
 * @position: for each field, one more than its column's index, or 0
 *
 * Generated from the specification. A mask has a bit for each column.
 */
struct rt_layout {
	const char *name;
	enum restrack_kind kind;
	u16 id_field;
	u16 count_field;
	u16 stored_size;
	bool is_subject;
	u64 derived;
	u64 detail;
	u64 fresh;
	u64 transient;
	u64 admin;
	u64 parents;
	const struct rt_column *columns;
	u8 position[__RESTRACK_A_MAX];
};

extern const struct rt_layout *const rt_layouts[RT_KINDS];

static inline bool rt_is_object_kind(unsigned int kind)
{
	return kind < RT_KINDS && rt_layouts[kind] && rt_layouts[kind]->count_field;
}

/* The first kind of object from @kind on, or RT_KINDS. */
static inline unsigned int rt_next_object_kind(unsigned int kind)
{
	while (kind < RT_KINDS && !rt_is_object_kind(kind))
		kind++;
	return kind;
}

#define rt_for_each_object_kind(kind) \
	for (kind = rt_next_object_kind(0); kind < RT_KINDS; kind = rt_next_object_kind((kind) + 1))

/**
 * struct rt_row - the fields of one object, or a change to them
 * @layout: its kind's layout
 * @present: columns that have a value
 * @forgotten: columns that were unset, so that a change can drop them
 * @also: in an event's row, the fields of its object
 * @data: the values
 *
 * A row is private to the code that fills it. Texts and lists are borrowed.
 */
struct rt_row {
	const struct rt_layout *layout;
	u64 present;
	u64 forgotten;
	const struct rt_row *also;
	u8 data[RT_ROW_SIZE] __aligned(8);
};

struct rt_members;

static inline void rt_row_init(struct rt_row *row, enum restrack_kind kind)
{
	row->layout = rt_layouts[kind];
	row->present = 0;
	row->forgotten = 0;
	row->also = NULL;
}

/* The field's bit in the layout's masks, or 0 if the kind doesn't have it. */
static inline u64 rt_field_bit(const struct rt_layout *layout, unsigned int field)
{
	unsigned int position = layout->position[field];

	return position ? BIT_ULL(position - 1) : 0;
}

static inline const struct rt_column *rt_field_column(const struct rt_layout *layout,
						      unsigned int field)
{
	return &layout->columns[layout->position[field] - 1];
}

static inline bool rt_row_has(const struct rt_row *row, unsigned int field)
{
	return row->present & rt_field_bit(row->layout, field);
}

/* The part of a row to look for a field in. */
static inline const struct rt_row *rt_row_with(const struct rt_row *row, unsigned int field)
{
	return row->also && rt_row_has(row->also, field) ? row->also : row;
}

static inline void rt_row_unset(struct rt_row *row, unsigned int field)
{
	u64 bit = rt_field_bit(row->layout, field);

	row->present &= ~bit;
	row->forgotten |= bit;
}

static inline u64 rt_column_number(const struct rt_column *column, const void *data)
{
	if (likely(column->size == sizeof(u32)))
		return *(const u32 *)(data + column->offset);
	if (column->size == sizeof(u64))
		return *(const u64 *)(data + column->offset);
	if (column->size == sizeof(u8))
		return *(const u8 *)(data + column->offset);
	if (column->size == sizeof(u16))
		return *(const u16 *)(data + column->offset);
	return 1;
}

/* Returns false if the column is too narrow for the value. */
static inline bool rt_column_set(const struct rt_column *column, void *data, u64 value)
{
	if (likely(column->size == sizeof(u32)))
		*(u32 *)(data + column->offset) = value;
	else if (column->size == sizeof(u64))
		*(u64 *)(data + column->offset) = value;
	else if (column->size == sizeof(u8) && value <= U8_MAX)
		*(u8 *)(data + column->offset) = value;
	else if (column->size == sizeof(u16) && value <= U16_MAX)
		*(u16 *)(data + column->offset) = value;
	else
		return column->type == RT_FLAG;
	return true;
}

static inline const void *rt_column_pointer(const struct rt_column *column, const void *data)
{
	return *(const void *const *)(data + column->offset);
}

/* A number that the row lacks reads as 0. */
static inline u64 rt_row_get(const struct rt_row *row, unsigned int field)
{
	if (!rt_row_has(row, field))
		return 0;
	return rt_column_number(rt_field_column(row->layout, field), row->data);
}

/* Setting a field that the kind doesn't have does nothing, so that kinds can share code. */
static inline void rt_row_set(struct rt_row *row, unsigned int field, u64 value)
{
	u64 bit = rt_field_bit(row->layout, field);

	if (!bit)
		return;
	if (rt_column_set(rt_field_column(row->layout, field), row->data, value))
		row->present |= bit;
	else
		row->present &= ~bit;
}

static inline void rt_row_set_if(struct rt_row *row, unsigned int field, bool known, u64 value)
{
	if (known)
		rt_row_set(row, field, value);
	else
		rt_row_unset(row, field);
}

static inline void rt_row_set_flag(struct rt_row *row, unsigned int field, bool set)
{
	rt_row_set_if(row, field, set, 1);
}

void rt_row_set_text(struct rt_row *row, unsigned int field, const char *text);
void rt_row_set_list(struct rt_row *row, unsigned int field, struct rt_members *members);
void rt_row_set_address(struct rt_row *row, unsigned int field, const void *bytes, size_t length);
bool rt_row_apply(struct rt_row *row, const struct rt_row *change);

#endif
