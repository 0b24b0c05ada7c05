// SPDX-License-Identifier: GPL-2.0
/* The private structures of uverbs. */

#include "peek.h"
#include "uverbs.h"

/* The private kinds of uobject begin with the public one, which the context's device confirms. */
struct ib_ucontext *rt_uobject_context(const void *private_uobject, const struct ib_device *ibdev)
{
	const struct ib_uobject *uobject = private_uobject;
	struct ib_ucontext *context;
	struct ib_device *device;

	if (!uobject || !rt_peek(context, uobject->context) || !context ||
	    !rt_peek(device, context->device))
		return NULL;
	return device == ibdev ? context : NULL;
}
