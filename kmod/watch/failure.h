/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_WATCH_FAILURE_H
#define RT_WATCH_FAILURE_H

#include "objects/verb_call.h"

void rt_verb_failed(struct rt_verb_call *call, int error);

#endif
