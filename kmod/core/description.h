/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_DESCRIPTION_H
#define RT_CORE_DESCRIPTION_H

#include "owner.h"

/**
 * struct rt_error - why an object failed
 * @cause: enum restrack_cause
 * @fatal: a QP is in ERR now
 * @found: it happened at some time before now
 * @has_vendor_err: @vendor_err is known
 * @has_stored_syndrome: @stored_syndrome is known
 * @has_mrn: @mrn is known
 * @fault: why a peer's access was refused: enum restrack_fault, or 0
 * @mrn: the MR that it hit
 * @vendor_err: from the completion
 * @stored_syndrome: the firmware's own record, as it came
 */
struct rt_error {
	u8 cause;
	bool fatal;
	bool found;
	bool has_vendor_err;
	bool has_stored_syndrome;
	bool has_mrn;
	u8 fault;
	u32 mrn;
	u32 vendor_err;
	u32 stored_syndrome;
};

/*
 * An object, as its kind describes it. @announce asks for a create event.
 * @error is read only for a QP that is adopted in ERR.
 */
struct rt_description {
	const void *handle;
	const void *key;
	u32 id;
	unsigned int flags;
	bool announce;
	struct rt_creator creator;
	struct rt_error error;
	struct rt_row row;
};

#endif
