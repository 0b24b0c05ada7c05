// SPDX-License-Identifier: GPL-2.0
/* What the verbs of MRs asked for, when they fail. Addresses are read only to count pages. */

#include "arguments.h"
#include "mr_failure.h"

/* The attributes of reg_mr as a method, which the headers of older kernels don't have. */
enum { REG_MR_PD = 1, REG_MR_ADDRESS = 4, REG_MR_LENGTH, REG_MR_ACCESS, REG_MR_FD };

static void blame_pinning(struct rt_failure *failure, u64 start)
{
	u64 length = rt_asked(failure, RESTRACK_A_MRLEN);

	if (!(rt_asked(failure, RESTRACK_A_ACCESS) & IB_ACCESS_ON_DEMAND))
		rt_blame_memlock(failure, rt_pinned_bytes(start, length));
}

static void ask_attrs(struct rt_failure *failure, u16 pd, u16 length, u16 access)
{
	rt_ask_attr_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, pd);
	rt_ask_attr(failure, RESTRACK_A_MRLEN, length);
	rt_ask_attr(failure, RESTRACK_A_ACCESS, access);
}

static void explain_registration(struct rt_failure *failure)
{
	const struct ib_uverbs_ioctl_hdr __user *method = failure->command.method;
	struct ib_uverbs_reg_mr command;
	struct ib_uverbs_attr dmabuf;

	if (method) {
		ask_attrs(failure, REG_MR_PD, REG_MR_LENGTH, REG_MR_ACCESS);
		if (!rt_method_attr(method, REG_MR_FD, &dmabuf))
			blame_pinning(failure, rt_method_argument(method, REG_MR_ADDRESS));
	} else if (rt_read_command(failure, &command)) {
		rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
		rt_ask(failure, RESTRACK_A_MRLEN, command.length);
		rt_ask(failure, RESTRACK_A_ACCESS, command.access_flags);
		blame_pinning(failure, command.start);
	}
	rt_blame_size(failure, RESTRACK_MAXIMUM_MAX_MR_SIZE, rt_asked(failure, RESTRACK_A_MRLEN),
		      failure->maxima->max_mr_size);
	rt_blame_count(failure, RESTRACK_MAXIMUM_MAX_MR, failure->maxima->max_mr);
}

/* Only the parts that its flags name count. The MR's old values are left out. */
static void explain_reregistration(struct rt_failure *failure)
{
	struct rt_row *fields = &failure->fields;
	struct ib_uverbs_rereg_mr command;

	if (!rt_read_command(failure, &command))
		return;
	rt_ask_about(failure, command.mr_handle);
	fields->present &= rt_field_bit(fields->layout, RESTRACK_A_MRN);
	rt_ask(failure, RESTRACK_A_VERB_FLAGS, command.flags);
	if (command.flags & IB_MR_REREG_PD)
		rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
	if (command.flags & IB_MR_REREG_ACCESS)
		rt_ask(failure, RESTRACK_A_ACCESS, command.access_flags);
	if (command.flags & IB_MR_REREG_TRANS) {
		rt_ask(failure, RESTRACK_A_MRLEN, command.length);
		blame_pinning(failure, command.start);
	}
}

void rt_mr_explain_failure(struct rt_failure *failure)
{
	switch (failure->command.verb) {
	case RESTRACK_VERB_REG_MR:
		explain_registration(failure);
		break;
	case RESTRACK_VERB_REREG_MR:
		explain_reregistration(failure);
		break;
	case RESTRACK_VERB_REG_DMABUF_MR:
		ask_attrs(failure, UVERBS_ATTR_REG_DMABUF_MR_PD_HANDLE,
			  UVERBS_ATTR_REG_DMABUF_MR_LENGTH, UVERBS_ATTR_REG_DMABUF_MR_ACCESS_FLAGS);
		break;
	case RESTRACK_VERB_REG_DM_MR:
		ask_attrs(failure, UVERBS_ATTR_REG_DM_MR_PD_HANDLE, UVERBS_ATTR_REG_DM_MR_LENGTH,
			  UVERBS_ATTR_REG_DM_MR_ACCESS_FLAGS);
		rt_ask_attr_for_object(failure, RESTRACK_A_DMN, RESTRACK_KIND_DM,
				       UVERBS_ATTR_REG_DM_MR_DM_HANDLE);
		break;
	case RESTRACK_VERB_ADVISE_MR:
		rt_ask_attr_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD,
				       UVERBS_ATTR_ADVISE_MR_PD_HANDLE);
		rt_ask_attr(failure, RESTRACK_A_VERB_FLAGS, UVERBS_ATTR_ADVISE_MR_FLAGS);
		break;
	default:
		break;
	}
}
