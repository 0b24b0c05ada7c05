/* SPDX-License-Identifier: GPL-2.0 */
/* Every kind of object. Scans adopt those that the kernel lists in this order, parents first. */

RT_KIND(ctx);
RT_KIND(pd);
RT_KIND(cq);
RT_KIND(srq);
RT_KIND(qp);
RT_KIND(mr);
RT_KIND(cm_id);
RT_KIND(ah);
RT_KIND(xrcd);
RT_KIND(dm);
RT_KIND(mw);
RT_KIND(umem);
