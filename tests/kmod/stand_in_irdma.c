// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "stand_ins.h"

void irdma_hw_flush_wqes(void *function, void *qp, void *request, bool wait)
{
}
EXPORT_SYMBOL_GPL(irdma_hw_flush_wqes);

MODULE_DESCRIPTION("Stands in for irdma in restrack's tests");
MODULE_LICENSE("GPL");
