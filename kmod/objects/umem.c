// SPDX-License-Identifier: GPL-2.0
/* Memory that a program pins for objects which it makes itself. Its driver records it. */

#include "kind.h"

const struct rt_kind rt_umem_kind = {
	.kind = RESTRACK_KIND_UMEM,
};
