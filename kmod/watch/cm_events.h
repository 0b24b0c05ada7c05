/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_CM_EVENTS_H
#define RT_WATCH_CM_EVENTS_H

int rt_cm_events_start(void);
void rt_cm_events_stop(void);

#endif
