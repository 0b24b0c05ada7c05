/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_UNTRACKED_FAILURE_H
#define RT_OBJECTS_UNTRACKED_FAILURE_H

#include "failed_verb.h"

void rt_untracked_explain_failure(struct rt_failure *failure);

#endif
