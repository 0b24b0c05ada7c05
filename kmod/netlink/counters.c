// SPDX-License-Identifier: GPL-2.0
/* The commands that bind QPs to counters. */

#include "core/binding.h"
#include "core/memory.h"
#include "family.h"
#include "query.h"
#include "watch/counting.h"

const struct nla_policy rt_counter_mode_policy[RESTRACK_A_AUTO + 1] = {
	[RESTRACK_A_DEV_NAME] = { .type = NLA_NUL_STRING, .len = RT_DEVICE_NAME_SIZE - 1 },
	[RESTRACK_A_PORT] = { .type = NLA_U32 },
	[RESTRACK_A_AUTO] = { .type = NLA_U32 },
};

const struct nla_policy rt_counter_binding_policy[RESTRACK_A_CNTN + 1] = {
	[RESTRACK_A_DEV_NAME] = { .type = NLA_NUL_STRING, .len = RT_DEVICE_NAME_SIZE - 1 },
	[RESTRACK_A_PORT] = { .type = NLA_U32 },
	[RESTRACK_A_LQPN] = { .type = NLA_U32 },
	[RESTRACK_A_CNTN] = { .type = NLA_U32 },
	[RESTRACK_A_CHECK_ONLY] = { .type = NLA_FLAG },
};

typedef int (*change_fn)(struct rt_binding_request *request, struct genl_info *info);

static const u32 *optional_u32(struct genl_info *info, int type)
{
	return info->attrs[type] ? nla_data(info->attrs[type]) : NULL;
}

static int set_mode(struct rt_binding_request *request, struct genl_info *info)
{
	const u32 *categories = optional_u32(info, RESTRACK_A_AUTO);

	if (!categories)
		return rt_refuse(&request->refusal, -EINVAL, "the request names no mode");
	return rt_counting_prepare(request->device, &request->refusal) ?:
	       rt_binding_set_mode(request, *categories);
}

/* The reply is allocated first, so that a QP is never bound without the caller being told. */
static int bind(struct rt_binding_request *request, struct genl_info *info)
{
	struct sk_buff *reply = genlmsg_new(nla_total_size(sizeof(u32)), GFP_KERNEL_ACCOUNT);
	void *header;
	u32 cntn;

	if (!reply)
		return rt_refuse(&request->refusal, -ENOMEM, "no memory for the reply");
	if (rt_binding_bind(request, &cntn)) {
		nlmsg_free(reply);
		return request->refusal.error;
	}

	header = genlmsg_put_reply(reply, info, &rt_family, 0, RESTRACK_CMD_COUNTER_BIND);
	nla_put_u32(reply, RESTRACK_A_CNTN, cntn);
	genlmsg_end(reply, header);
	return genlmsg_reply(reply, info);
}

static int change_binding(struct rt_binding_request *request, struct genl_info *info)
{
	bool binds = info->genlhdr->cmd == RESTRACK_CMD_COUNTER_BIND;

	request->lqpn = optional_u32(info, RESTRACK_A_LQPN);
	request->cntn = optional_u32(info, RESTRACK_A_CNTN);
	if (info->attrs[RESTRACK_A_CHECK_ONLY])
		return rt_counting_check(request, binds ? RT_BIND : RT_UNBIND);
	if (rt_counting_prepare(request->device, &request->refusal))
		return request->refusal.error;
	return binds ? bind(request, info) : rt_binding_unbind(request);
}

static int change_port(struct rt_binding_request *request, struct genl_info *info, change_fn change)
{
	const struct nlattr *name = info->attrs[RESTRACK_A_DEV_NAME];
	const u32 *port = optional_u32(info, RESTRACK_A_PORT);
	int srcu, error;

	if (!request->viewer->admin)
		return rt_refuse(&request->refusal, -EPERM,
				 "changing counters needs CAP_NET_ADMIN");
	if (!name || !port || !*port)
		return rt_refuse(&request->refusal, -EINVAL,
				 "the request needs a device and a port");
	request->port = *port;

	rt_counting_lock();
	srcu = srcu_read_lock(&rt_srcu);
	error = rt_parse_link(request->viewer, name, *port, &request->device, &request->refusal) ?:
		change(request, info);
	srcu_read_unlock(&rt_srcu, srcu);
	rt_counting_unlock();
	return error;
}

static int handle(struct sk_buff *message, struct genl_info *info, change_fn change)
{
	struct rt_viewer viewer;
	struct rt_binding_request request = { .viewer = &viewer };
	int error;

	if (rt_viewer_init(&viewer, genl_info_net(info), netlink_capable(message, CAP_NET_ADMIN))) {
		GENL_SET_ERR_MSG(info, "no memory for the request");
		return -ENOMEM;
	}
	error = change_port(&request, info, change);
	info->extack->_msg = request.refusal.text;
	rt_viewer_destroy(&viewer);
	return error;
}

int rt_counter_mode_set(struct sk_buff *request, struct genl_info *info)
{
	return handle(request, info, set_mode);
}

int rt_counter_bind(struct sk_buff *request, struct genl_info *info)
{
	return handle(request, info, change_binding);
}

int rt_counter_unbind(struct sk_buff *request, struct genl_info *info)
{
	return handle(request, info, change_binding);
}
