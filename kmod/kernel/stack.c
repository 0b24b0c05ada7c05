// SPDX-License-Identifier: GPL-2.0
/* Refuses an RDMA core other than the one whose headers the module was built with. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/sizes.h>
#include <rdma/ib_verbs.h>

#include "peek.h"
#include "stack.h"

#ifdef RT_OFED
#define STACK "MLNX_OFED or DOCA"
#else
#define STACK "the kernel's own"
#endif

MODULE_INFO(rdma_stack, STACK);

/* Another core's device may be larger. */
struct scratch_device {
	struct ib_device ibdev;
	u8 room[SZ_8K];
};

/* The core has set up members near the start, in the middle and at the end. */
static bool is_as_declared(struct ib_device *ibdev)
{
	struct xarray first_table;

	return list_empty(&ibdev->event_handler_list) &&
	       rt_peek(first_table, *(struct xarray *)ibdev->res) &&
	       rt_is_allocating_xarray(&first_table) &&
	       list_empty(&ibdev->unregistration_work.entry);
}

/*
 * Symbol versions catch most mistakes first, but not a kernel without them, nor a build that took
 * them from one stack and its headers from another. The scratch device is never registered.
 */
int rt_stack_confirm(void)
{
	struct scratch_device *scratch = ib_alloc_device(scratch_device, ibdev);
	bool fits;

	if (!scratch)
		return -ENOMEM;
	fits = is_as_declared(&scratch->ibdev);
	ib_dealloc_device(&scratch->ibdev);
	if (fits)
		return 0;
	pr_err("built for another RDMA stack (" STACK ") than the one that is loaded\n");
	return -ENOEXEC;
}
