/* SPDX-License-Identifier: GPL-2.0 */
/* Every kind of object, each after those that it uses. Scans adopt them in this order. */

RT_KIND(ctx)
RT_KIND(pd)
RT_KIND(cq)
RT_KIND(srq)
RT_KIND(qp)
RT_KIND(mr)
RT_KIND(cm_id)
