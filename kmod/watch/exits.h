/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_EXITS_H
#define RT_WATCH_EXITS_H

int rt_exits_start(void);
void rt_exits_stop(void);

#endif
