/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_PROBE_GAP_H
#define RT_PROBE_GAP_H

/* These work in any context. */
void rt_report_gap(unsigned long misses);
void rt_report_own_gap(void);

#endif
