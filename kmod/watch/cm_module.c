// SPDX-License-Identifier: GPL-2.0
/*
 * Follows rdma_cm being loaded and unloaded. Linking to it would keep it loaded, and
 * symbol_get() refuses its exports because they aren't GPL-only, so they are looked up.
 */

#include <linux/tracepoint.h>

#include "cm_module.h"
#include "kernel/cm_layout.h"
#include "probe/hook.h"
#include "watchdog.h"

/* Guards cm_module and the confirmation of its layout. */
static DEFINE_MUTEX(cm_mutex);
static struct module *cm_module;

static void confirm_layout(void)
{
	struct rt_symbol symbols[] = {
		{ RT_RDMA_CM, "__rdma_create_kernel_id" },
		{ RT_RDMA_CM, "rdma_set_afonly" },
		{ RT_RDMA_CM, "rdma_bind_addr" },
		{ RT_RDMA_CM, "rdma_destroy_id" },
	};
	struct rt_cm_calls calls;

	rt_symbols_find(symbols, ARRAY_SIZE(symbols));
	calls.create = rt_symbol_callable(&symbols[0]);
	calls.set_afonly = rt_symbol_callable(&symbols[1]);
	calls.bind = rt_symbol_callable(&symbols[2]);
	calls.destroy = rt_symbol_callable(&symbols[3]);

	/* Until now the hooks couldn't tell a cm_id's device, and left it to adoption. */
	if (!rt_cm_layout_confirm(&calls))
		rt_watchdog_adopt_all();
}

static void confirm_layout_if_live(void)
{
	lockdep_assert_held(&cm_mutex);

	if (!cm_module || cm_module->state != MODULE_STATE_LIVE ||
	    rt_cm_layout_state() != RESTRACK_LAYOUT_STATE_UNUSED || !try_module_get(cm_module))
		return;
	confirm_layout();
	module_put(cm_module);
}

/* Unlike the plain notifier, this one also tells of the modules that are loaded already. */
static int follow_tracepoints(struct notifier_block *block, unsigned long state, void *data)
{
	struct tp_module *traced = data;

	if (strcmp(traced->mod->name, "rdma_cm"))
		return NOTIFY_DONE;

	mutex_lock(&cm_mutex);
	cm_module = state == MODULE_STATE_COMING ? traced->mod : NULL;
	rt_cm_layout_forget();
	confirm_layout_if_live();
	mutex_unlock(&cm_mutex);
	return NOTIFY_OK;
}

static int follow_module(struct notifier_block *block, unsigned long state, void *module)
{
	if (state != MODULE_STATE_LIVE)
		return NOTIFY_DONE;

	mutex_lock(&cm_mutex);
	confirm_layout_if_live();
	mutex_unlock(&cm_mutex);
	return NOTIFY_OK;
}

static struct notifier_block tracepoint_notifier = { .notifier_call = follow_tracepoints };
static struct notifier_block module_notifier = { .notifier_call = follow_module };

int rt_cm_module_start(void)
{
	int error;

	if (!RT_RDMA_CM && IS_ENABLED(CONFIG_INFINIBAND_ADDR_TRANS))
		confirm_layout();

	error = register_module_notifier(&module_notifier);
	if (error)
		return error;
	error = register_tracepoint_module_notifier(&tracepoint_notifier);
	if (error)
		unregister_module_notifier(&module_notifier);
	return error;
}

void rt_cm_module_stop(void)
{
	unregister_tracepoint_module_notifier(&tracepoint_notifier);
	unregister_module_notifier(&module_notifier);
}
