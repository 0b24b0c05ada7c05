/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_COMPLETIONS_H
#define RT_WATCH_COMPLETIONS_H

#include <rdma/ib_verbs.h>

void rt_completions_hook_driver(struct ib_device *ibdev);

#endif
