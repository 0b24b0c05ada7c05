/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_UVERBS_H
#define RT_WATCH_UVERBS_H

int rt_uverbs_start(void);
void rt_uverbs_stop(void);

#endif
