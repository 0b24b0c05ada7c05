/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_PEER_MEMORY_H
#define RT_OBJECTS_PEER_MEMORY_H

#include <rdma/ib_verbs.h>

int rt_peer_memory_start(void);
void rt_peer_memory_stop(void);
bool rt_mr_is_of_peer(const struct ib_mr *mr);

#endif
