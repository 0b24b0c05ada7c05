/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_MTU_H
#define RT_WATCH_MTU_H

int rt_mtu_start(void);
void rt_mtu_stop(void);

#endif
