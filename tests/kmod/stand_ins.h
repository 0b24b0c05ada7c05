/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STAND_INS_H
#define STAND_INS_H

/* The functions of real drivers that restrack hooks. These do nothing but get called. */

void bnxt_re_aeq_handler(void *channel, void *notice, void *qp);
void irdma_hw_flush_wqes(void *function, void *qp, void *request, bool wait);

#endif
