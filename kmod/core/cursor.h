/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_CURSOR_H
#define RT_CORE_CURSOR_H

/* A cursor names one event for good: the load's id in hexadecimal, a dash, and the seq. */

#include "log.h"

#define RT_CURSOR_SIZE (2 * RT_LOAD_ID_SIZE + sizeof("-18446744073709551615"))

void rt_cursor_format(char text[RT_CURSOR_SIZE], u64 seq);
int rt_cursor_parse(const char *text, u64 *seq, bool *is_of_this_load);

#endif
