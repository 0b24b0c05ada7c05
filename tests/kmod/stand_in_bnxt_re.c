// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "stand_ins.h"

void bnxt_re_aeq_handler(void *channel, void *notice, void *qp)
{
}
EXPORT_SYMBOL_GPL(bnxt_re_aeq_handler);

MODULE_DESCRIPTION("Stands in for bnxt_re in restrack's tests");
MODULE_LICENSE("GPL");
