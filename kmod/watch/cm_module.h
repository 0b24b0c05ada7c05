/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_CM_MODULE_H
#define RT_WATCH_CM_MODULE_H

int rt_cm_module_start(void);
void rt_cm_module_stop(void);

#endif
