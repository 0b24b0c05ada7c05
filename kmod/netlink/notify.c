// SPDX-License-Identifier: GPL-2.0
/* Wakes the readers of events. Multicast can't be filtered for each, so it carries nothing. */

#include <linux/rtnetlink.h>
#include <linux/workqueue.h>

#include "core/log.h"
#include "family.h"

/* Long enough for a burst to come as one batch, and too short for a person to notice. */
#define GATHER_MS 5

/* Elsewhere a container's root may join the group, and would learn when things happen. */
bool rt_notifies_in(const struct net *net)
{
	return net->user_ns == &init_user_ns;
}

static void notify_namespace(struct net *net)
{
	struct sk_buff *message;
	void *header;

	if (!rt_notifies_in(net) || !genl_has_listeners(&rt_family, net, 0))
		return;

	message = genlmsg_new(0, GFP_KERNEL);
	header = message ? genlmsg_put(message, 0, 0, &rt_family, 0, RESTRACK_CMD_EVENT_NTF) : NULL;
	if (!header) {
		nlmsg_free(message);
		/* No event has seq 0, so this tries again. */
		rt_log_wake_after(0);
		return;
	}
	genlmsg_end(message, header);
	genlmsg_multicast_netns(&rt_family, net, message, 0, 0, GFP_KERNEL);
}

static void notify(struct work_struct *work)
{
	struct net *net;

	down_read(&net_rwsem);
	for_each_net(net)
		notify_namespace(net);
	up_read(&net_rwsem);
}

static DECLARE_DELAYED_WORK(notify_work, notify);

static void wake(void)
{
	schedule_delayed_work(&notify_work, msecs_to_jiffies(GATHER_MS));
}

int rt_notify_start(void)
{
	rt_log_set_waker(wake);
	/* For a reader that was quicker than this. */
	wake();
	return 0;
}

void rt_notify_stop(void)
{
	rt_log_set_waker(NULL);
	cancel_delayed_work_sync(&notify_work);
}
