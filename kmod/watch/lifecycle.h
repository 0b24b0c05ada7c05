/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_LIFECYCLE_H
#define RT_WATCH_LIFECYCLE_H

int rt_lifecycle_start(void);
void rt_lifecycle_stop(void);

#endif
