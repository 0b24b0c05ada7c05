/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_KERNEL_MODULES_H
#define RT_KERNEL_MODULES_H

/* The names of the modules that are hooked, or NULL where one is built into the kernel. */

#include <linux/stddef.h>

/* OFED is always modules, though its autoconf.h says that they are built in. */
#define RT_MODULE(option, name) (IS_BUILTIN(option) && !__is_defined(RT_OFED) ? NULL : (name))
#define RT_IB_CORE RT_MODULE(CONFIG_INFINIBAND, "ib_core")
#define RT_IB_UVERBS RT_MODULE(CONFIG_INFINIBAND_USER_ACCESS, "ib_uverbs")
#define RT_RDMA_CM RT_MODULE(CONFIG_INFINIBAND, "rdma_cm")

#endif
