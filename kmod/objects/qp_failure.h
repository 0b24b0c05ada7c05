/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_OBJECTS_QP_FAILURE_H
#define RT_OBJECTS_QP_FAILURE_H

#include "failed_verb.h"

void rt_qp_explain_failure(struct rt_failure *failure);
void rt_qp_explain_move(struct rt_failure *failure);

#endif
