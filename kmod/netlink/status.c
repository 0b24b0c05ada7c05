// SPDX-License-Identifier: GPL-2.0
/* The status-get command. */

#include "core/log.h"
#include "family.h"
#include "probe/hook.h"
#include "watch/status.h"

#define REPLY_SIZE (SZ_16K - SZ_1K)

/* Private to one request. */
struct status_reply {
	struct sk_buff *message;
	struct rt_status status;
};

static int put_hook(const struct rt_hook *hook, void *context)
{
	struct status_reply *reply = context;
	struct nlattr *nest = nla_nest_start(reply->message, RESTRACK_A_STATUS_HOOK);
	enum restrack_hook_state state = hook->state;

	if (state == RESTRACK_HOOK_STATE_ARMED && hook->on_return && !reply->status.probes_work)
		state = RESTRACK_HOOK_STATE_DISABLED;
	if (!nest || nla_put_string(reply->message, RESTRACK_A_HOOK_NAME, hook->function) ||
	    nla_put_u32(reply->message, RESTRACK_A_HOOK_STATE, state) ||
	    nla_put_string(reply->message, RESTRACK_A_HOOK_FEATURE, hook->feature))
		return -EMSGSIZE;
	nla_nest_end(reply->message, nest);
	return 0;
}

static int put_u64(struct sk_buff *message, int type, u64 value)
{
	return nla_put(message, type, sizeof(value), &value);
}

static int put_status(struct status_reply *reply, const struct rt_viewer *viewer)
{
	const struct rt_status *status = &reply->status;
	struct sk_buff *message = reply->message;

	/* These would tell a container how much the rest of the machine has and does. */
	if (!rt_viewer_is_contained(viewer) &&
	    (put_u64(message, RESTRACK_A_STATUS_MEMORY, status->memory) ||
	     put_u64(message, RESTRACK_A_STATUS_NEXT_SEQ, rt_log_next_seq())))
		return -EMSGSIZE;

	return nla_put_string(message, RESTRACK_A_STATUS_VERSION, RT_VERSION) ?:
	       put_u64(message, RESTRACK_A_STATUS_OBJECTS, status->objects) ?:
	       put_u64(message, RESTRACK_A_STATUS_MISSES, status->misses) ?:
	       put_u64(message, RESTRACK_A_STATUS_REPAIRS, status->repairs) ?:
	       nla_put_u32(message, RESTRACK_A_STATUS_LIVE_QUERIES, status->live_queries) ?:
	       nla_put_u32(message, RESTRACK_A_STATUS_CM_ID_LAYOUT, status->cm_id_layout) ?:
	       nla_put_u32(message, RESTRACK_A_STATUS_TABLE_LAYOUT, status->table_layout) ?:
	       put_u64(message, RESTRACK_A_STATUS_UNBOUND_QPS, rt_unbound_qps()) ?:
	       put_u64(message, RESTRACK_A_STATUS_LOST_EVENTS, rt_log_lost()) ?:
	       put_u64(message, RESTRACK_A_STATUS_INCOMPLETE_CONTEXTS,
		       status->incomplete_contexts) ?:
	       rt_hooks_visit(put_hook, reply);
}

static int reply_to(struct genl_info *info, const struct rt_viewer *viewer)
{
	struct status_reply reply = { .message = genlmsg_new(REPLY_SIZE, GFP_KERNEL_ACCOUNT) };
	void *header;

	if (!reply.message)
		return -ENOMEM;
	rt_status_collect(viewer, &reply.status);
	header = genlmsg_put_reply(reply.message, info, &rt_family, 0, RESTRACK_CMD_STATUS_GET);
	if (!header || put_status(&reply, viewer)) {
		nlmsg_free(reply.message);
		return -EMSGSIZE;
	}
	genlmsg_end(reply.message, header);
	return genlmsg_reply(reply.message, info);
}

int rt_status_get(struct sk_buff *request, struct genl_info *info)
{
	struct rt_viewer viewer;
	int error;

	error = rt_viewer_init(&viewer, genl_info_net(info), false);
	if (!error) {
		error = reply_to(info, &viewer);
		rt_viewer_destroy(&viewer);
	}
	if (error)
		GENL_SET_ERR_MSG(info, "no room for the status");
	return error;
}
