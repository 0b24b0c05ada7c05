/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_CLIENT_H
#define RT_WATCH_CLIENT_H

int rt_client_start(void);
void rt_client_stop(void);

#endif
