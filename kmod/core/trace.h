/* SPDX-License-Identifier: GPL-2.0 */
/* Tracepoints for the coming and going of objects. docs/leaks.md describes them for users. */

#undef TRACE_SYSTEM
#define TRACE_SYSTEM restrack

#ifndef RT_CORE_TRACE_H
#include <linux/sched.h>

#include "origin.h"
#include "record.h"

static inline u64 rt_traced_bytes(const struct rt_record *record)
{
	u64 bytes;

	return rt_record_get(record, RESTRACK_A_MRLEN, &bytes) ? bytes : 0;
}

static inline bool rt_traced_in_owner(const struct rt_record *record,
				      const struct rt_origin *origin)
{
	return in_task() && current->tgid == origin->owner.nr &&
	       !(record->flags & RT_RECORD_ADOPTED);
}
#endif

#if !defined(RT_CORE_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define RT_CORE_TRACE_H

#include <linux/tracepoint.h>

DECLARE_EVENT_CLASS(restrack_object,
		    TP_PROTO(const struct rt_record *record, const struct rt_origin *origin,
			     u8 reason),
		    TP_ARGS(record, origin, reason),
		    TP_STRUCT__entry(__field(u64, bytes)
				     __field(u32, id)
				     __field(u32, dev_index)
				     __field(pid_t, owner)
				     __field(u8, in_owner)
				     __field(u8, reason)
				     __array(char, object, 8)
				     __array(char, dev, RT_DEVICE_NAME_SIZE)),
		    TP_fast_assign(__entry->bytes = rt_traced_bytes(record);
				   __entry->id = record->id;
				   __entry->dev_index = origin->device_index;
				   __entry->owner = origin->owner.nr;
				   __entry->in_owner = rt_traced_in_owner(record, origin);
				   __entry->reason = reason;
				   strscpy_pad(__entry->object, rt_layouts[record->kind]->name,
					       sizeof(__entry->object));
				   strscpy_pad(__entry->dev, origin->device_name.text,
					       sizeof(__entry->dev));),
		    TP_printk("dev=%s object=%s id=%u bytes=%llu owner=%d in_owner=%u reason=%u",
			      __entry->dev, __entry->object, __entry->id, __entry->bytes,
			      __entry->owner, __entry->in_owner, __entry->reason));

DEFINE_EVENT(restrack_object, restrack_create,
	     TP_PROTO(const struct rt_record *record, const struct rt_origin *origin, u8 reason),
	     TP_ARGS(record, origin, reason));

DEFINE_EVENT(restrack_object, restrack_destroy,
	     TP_PROTO(const struct rt_record *record, const struct rt_origin *origin, u8 reason),
	     TP_ARGS(record, origin, reason));

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH core
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
