/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_ROW_H
#define RT_CORE_ROW_H

#include <linux/bitops.h>
#include <linux/limits.h>
#include <linux/lockdep.h>
#include <linux/types.h>

#include "shape.h"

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
 * @words: columns of four bytes
 * @lists: columns that are lists
 * @shape: for a kind of object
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
	u64 words;
	u64 lists;
	struct rt_shape shape;
	const struct rt_column *columns;
	u8 position[__RESTRACK_A_MAX];
};

extern const struct rt_layout *const rt_layouts[RT_KINDS];

static const struct rt_shape rt_mr_shape __maybe_unused = RT_SHAPE_MR;
static const struct rt_shape rt_cq_shape __maybe_unused = RT_SHAPE_CQ;
static const struct rt_shape rt_qp_shape __maybe_unused = RT_SHAPE_QP;
static const struct rt_shape rt_ah_shape __maybe_unused = RT_SHAPE_AH;

/* Calls an inline function with the kind's shape first, which is a constant for the busiest. */
#define rt_with_shape(function, of_kind, ...) ({					\
	unsigned int __kind = (of_kind);						\
											\
	__kind == RESTRACK_KIND_MR ? function(&rt_mr_shape, __VA_ARGS__) :		\
	__kind == RESTRACK_KIND_CQ ? function(&rt_cq_shape, __VA_ARGS__) :		\
	__kind == RESTRACK_KIND_QP ? function(&rt_qp_shape, __VA_ARGS__) :		\
	__kind == RESTRACK_KIND_AH ? function(&rt_ah_shape, __VA_ARGS__) :		\
				     function(&rt_layouts[__kind]->shape, __VA_ARGS__);	\
})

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

static __always_inline u64 rt_number_at(const void *at, u8 size)
{
	if (likely(size == sizeof(u32)))
		return *(const u32 *)at;
	if (size == sizeof(u64))
		return *(const u64 *)at;
	if (size == sizeof(u8))
		return *(const u8 *)at;
	if (size == sizeof(u16))
		return *(const u16 *)at;
	return 1;
}

/* Returns false if there are too few bytes for the value. A flag needs none. */
static __always_inline bool rt_number_set_at(void *at, u8 size, u64 value)
{
	if (likely(size == sizeof(u32)))
		*(u32 *)at = value;
	else if (size == sizeof(u64))
		*(u64 *)at = value;
	else if (size == sizeof(u8) && value <= U8_MAX)
		*(u8 *)at = value;
	else if (size == sizeof(u16) && value <= U16_MAX)
		*(u16 *)at = value;
	else
		return !size;
	return true;
}

static inline u64 rt_column_number(const struct rt_column *column, const void *data)
{
	return rt_number_at(data + column->offset, column->size);
}

static inline bool rt_column_set(const struct rt_column *column, void *data, u64 value)
{
	return rt_number_set_at(data + column->offset, column->size, value);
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

/* Like rt_row_set(), but a value that is too large changes nothing. */
static __always_inline void rt_row_put(struct rt_row *row, struct rt_place place, u64 value)
{
	lockdep_assert(row->layout->kind == place.kind);

	if (rt_number_set_at(row->data + place.offset, place.size, value))
		row->present |= place.bit;
}

/* Starts the row of an object. */
static inline void rt_row_init_object(struct rt_row *row, enum restrack_kind kind, u32 id)
{
	const struct rt_layout *layout = rt_layouts[kind];

	rt_row_init(row, kind);
	*(u32 *)(row->data + layout->shape.id.offset) = id;
	row->present = layout->shape.id.bit;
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
