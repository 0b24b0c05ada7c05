// SPDX-License-Identifier: GPL-2.0
/* What the verbs of work queues and flows asked for. Those objects have no records. */

#include "arguments.h"
#include "untracked_failure.h"

static void explain_work_queue(struct rt_failure *failure)
{
	struct ib_uverbs_ex_create_wq command;

	if (failure->command.method) {
		rt_ask_attr_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD,
				       UVERBS_ATTR_CREATE_WQ_PD_HANDLE);
		rt_ask_attr_for_object(failure, RESTRACK_A_CQN, RESTRACK_KIND_CQ,
				       UVERBS_ATTR_CREATE_WQ_CQ_HANDLE);
		rt_ask_attr(failure, RESTRACK_A_MAX_WR, UVERBS_ATTR_CREATE_WQ_MAX_WR);
		rt_ask_attr(failure, RESTRACK_A_MAX_SGE, UVERBS_ATTR_CREATE_WQ_MAX_SGE);
		rt_ask_attr(failure, RESTRACK_A_VERB_FLAGS, UVERBS_ATTR_CREATE_WQ_FLAGS);
	} else if (rt_read_command(failure, &command)) {
		rt_ask_for_object(failure, RESTRACK_A_PDN, RESTRACK_KIND_PD, command.pd_handle);
		rt_ask_for_object(failure, RESTRACK_A_CQN, RESTRACK_KIND_CQ, command.cq_handle);
		rt_ask(failure, RESTRACK_A_MAX_WR, command.max_wr);
		rt_ask(failure, RESTRACK_A_MAX_SGE, command.max_sge);
	}
}

static void explain_flow(struct rt_failure *failure)
{
	struct ib_uverbs_create_flow command;

	if (!rt_read_command(failure, &command))
		return;
	rt_ask_for_object(failure, RESTRACK_A_LQPN, RESTRACK_KIND_QP, command.qp_handle);
	rt_ask(failure, RESTRACK_A_PORT, command.flow_attr.port);
	rt_ask(failure, RESTRACK_A_VERB_FLAGS, command.flow_attr.flags);
}

void rt_untracked_explain_failure(struct rt_failure *failure)
{
	if (failure->command.verb == RESTRACK_VERB_CREATE_WQ)
		explain_work_queue(failure);
	else if (failure->command.verb == RESTRACK_VERB_CREATE_FLOW)
		explain_flow(failure);
}
