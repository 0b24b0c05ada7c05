/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_CM_CALLS_H
#define RT_WATCH_CM_CALLS_H

int rt_cm_calls_start(void);
void rt_cm_calls_stop(void);

#endif
