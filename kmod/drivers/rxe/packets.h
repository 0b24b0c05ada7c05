/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_DRIVERS_RXE_PACKETS_H
#define RT_DRIVERS_RXE_PACKETS_H

#include "probe/hook.h"

extern struct rt_hook_group rt_rxe_packet_hooks;

#endif
