/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_UOBJECTS_H
#define RT_WATCH_UOBJECTS_H

int rt_uobjects_start(void);
void rt_uobjects_stop(void);

#endif
