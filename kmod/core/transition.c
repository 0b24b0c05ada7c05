// SPDX-License-Identifier: GPL-2.0
/* Decides which event, if any, a change to an object makes. */

#include "transition.h"

/* Makes @details the own fields of the error's event. */
void rt_error_details(const struct rt_error *error, struct rt_row *details)
{
	rt_row_init(details, RESTRACK_KIND_EVENT);
	rt_row_set(details, RESTRACK_A_CAUSE, error->cause);
	rt_row_set_flag(details, RESTRACK_A_FOUND, error->found);
	rt_row_set_if(details, RESTRACK_A_VENDOR_ERR, error->has_vendor_err, error->vendor_err);
	rt_row_set_if(details, RESTRACK_A_STORED_SYNDROME, error->has_stored_syndrome,
		      error->stored_syndrome);
	rt_row_set_if(details, RESTRACK_A_FAULT, error->fault, error->fault);
	rt_row_set_if(details, RESTRACK_A_MRN, error->has_mrn, error->mrn);
}

/* As an enum restrack_any_state. */
u32 rt_state_of(const struct rt_row *row)
{
	if (rt_row_has(row, RESTRACK_A_QP_STATE))
		return rt_row_get(row, RESTRACK_A_QP_STATE);
	if (rt_row_has(row, RESTRACK_A_CM_STATE))
		return rt_row_get(row, RESTRACK_A_CM_STATE) + RESTRACK_ANY_STATE_IDLE;
	return RT_STATE_UNKNOWN;
}

/* A QP can fail before the modify_qp that started it has returned. Only a reset leaves ERR. */
void rt_keep_overtaking_error(u32 before, struct rt_row *row)
{
	u32 after;

	if (likely(before != RESTRACK_ANY_STATE_ERR))
		return;
	after = rt_state_of(row);
	if (after >= RESTRACK_ANY_STATE_RTR && after < RESTRACK_ANY_STATE_ERR)
		rt_row_set(row, RESTRACK_A_QP_STATE, RESTRACK_QP_STATE_ERR);
}

/* A failure shows in several ways, and only the first to arrive is its cause. */
static bool take_error(struct rt_record *record, u32 before, u32 after, struct rt_row *details)
{
	if (record->kind == RESTRACK_KIND_CM_ID)
		return rt_row_has(details, RESTRACK_A_CAUSE);

	if (READ_ONCE(record->error_explained)) {
		details->present &= rt_field_bit(details->layout, RESTRACK_A_FROM_STATE) |
				    rt_field_bit(details->layout, RESTRACK_A_TO_STATE) |
				    rt_field_bit(details->layout, RESTRACK_A_FOUND);
		return false;
	}
	if (!rt_row_has(details, RESTRACK_A_CAUSE)) {
		if (after != RESTRACK_ANY_STATE_ERR || before == after)
			return false;
		rt_row_set(details, RESTRACK_A_CAUSE, RESTRACK_CAUSE_UNKNOWN);
		rt_row_set_flag(details, RESTRACK_A_FOUND, true);
	}
	/* A QP that carries on may yet fail for another cause. */
	if (record->kind != RESTRACK_KIND_QP || after == RESTRACK_ANY_STATE_ERR)
		WRITE_ONCE(record->error_explained, true);
	return true;
}

/**
 * rt_transition() - find the event in a change
 * @record: the object's record
 * @before: the state that it had
 * @row: its fields after the change; gains or loses the cause
 * @details: what the hook adds, such as a cause; becomes the event's own fields
 *
 * Return: the type of event to post, or 0 for none.
 */
enum restrack_event_type rt_transition(struct rt_record *record, u32 before, struct rt_row *row,
				       struct rt_row *details)
{
	u32 after = rt_state_of(row);

	if (after != before) {
		rt_row_set_if(details, RESTRACK_A_FROM_STATE, before != RT_STATE_UNKNOWN, before);
		rt_row_set(details, RESTRACK_A_TO_STATE, after);
		rt_row_unset(row, RESTRACK_A_UNCONFIRMED);
	}
	if (after != before && after == RESTRACK_ANY_STATE_RESET) {
		WRITE_ONCE(record->error_explained, false);
		rt_row_unset(row, RESTRACK_A_CAUSE);
	}

	if (take_error(record, before, after, details)) {
		rt_row_set(row, RESTRACK_A_CAUSE, rt_row_get(details, RESTRACK_A_CAUSE));
		return RESTRACK_EVENT_TYPE_ERROR;
	}
	if (after != before)
		return RESTRACK_EVENT_TYPE_STATE;

	/* CONNECT covers both connecting and connected, so only the cm-event tells them apart. */
	if (!rt_row_has(details, RESTRACK_A_CM_EVENT))
		return 0;
	rt_row_set_if(details, RESTRACK_A_FROM_STATE, before != RT_STATE_UNKNOWN, before);
	rt_row_set_if(details, RESTRACK_A_TO_STATE, after != RT_STATE_UNKNOWN, after);
	return RESTRACK_EVENT_TYPE_STATE;
}
