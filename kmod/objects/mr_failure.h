/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_MR_FAILURE_H
#define RT_OBJECTS_MR_FAILURE_H

#include "failed_verb.h"

void rt_mr_explain_failure(struct rt_failure *failure);

#endif
