/* SPDX-License-Identifier: GPL-2.0 */
/* Generated from uapi/restrack.yaml by scripts/generate. Do not edit. */

#ifndef RT_CORE_PLACES_H
#define RT_CORE_PLACES_H

#define RT_SHAPE_CTX { \
	.kind = RESTRACK_KIND_CTX, \
	.shelf = 0, \
	.size = 32, \
	.derived = 0x15ffbULL, \
	.admin = 0x8000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(1, 2, 8, 4), \
	.last_seq = RT_PLACE_INIT(1, 15, 0, 8), \
}

#define RT_CTX_CTXN RT_PLACE(1, 2, 8, 4)
#define RT_CTX_INCOMPLETE RT_PLACE(1, 13, 0, 0)
#define RT_CTX_LAST_SEQ RT_PLACE(1, 15, 0, 8)

#define RT_SHAPE_PD { \
	.kind = RESTRACK_KIND_PD, \
	.shelf = 1, \
	.size = 32, \
	.derived = 0xbff83ULL, \
	.admin = 0x40028ULL, \
	.transient = 0x10ULL, \
	.id = RT_PLACE_INIT(2, 2, 16, 4), \
	.last_seq = RT_PLACE_INIT(2, 18, 8, 8), \
}

#define RT_PD_PDN RT_PLACE(2, 2, 16, 4)
#define RT_PD_LOCAL_DMA_LKEY RT_PLACE(2, 3, 20, 4)
#define RT_PD_USERS RT_PLACE(2, 4, 0, 8)
#define RT_PD_UNSAFE_GLOBAL_RKEY RT_PLACE(2, 5, 24, 4)
#define RT_PD_CTXN RT_PLACE(2, 6, 28, 4)
#define RT_PD_LAST_SEQ RT_PLACE(2, 18, 8, 8)

#define RT_SHAPE_CQ { \
	.kind = RESTRACK_KIND_CQ, \
	.shelf = 2, \
	.size = 40, \
	.derived = 0x2ffe03ULL, \
	.admin = 0x100000ULL, \
	.transient = 0x10ULL, \
	.id = RT_PLACE_INIT(3, 2, 16, 4), \
	.last_seq = RT_PLACE_INIT(3, 20, 8, 8), \
}

#define RT_CQ_CQN RT_PLACE(3, 2, 16, 4)
#define RT_CQ_CQE RT_PLACE(3, 3, 20, 4)
#define RT_CQ_USERS RT_PLACE(3, 4, 0, 8)
#define RT_CQ_POLL_CTX RT_PLACE(3, 5, 24, 4)
#define RT_CQ_ADAPTIVE_MODERATION RT_PLACE(3, 6, 28, 4)
#define RT_CQ_CTXN RT_PLACE(3, 7, 32, 4)
#define RT_CQ_DEVX RT_PLACE(3, 8, 8, 0)
#define RT_CQ_LAST_SEQ RT_PLACE(3, 20, 8, 8)

#define RT_SHAPE_SRQ { \
	.kind = RESTRACK_KIND_SRQ, \
	.shelf = 3, \
	.size = 32, \
	.derived = 0x5fde23ULL, \
	.admin = 0x200000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(4, 2, 8, 4), \
	.last_seq = RT_PLACE_INIT(4, 21, 0, 8), \
}

#define RT_SRQ_SRQN RT_PLACE(4, 2, 8, 4)
#define RT_SRQ_XRCDN RT_PLACE(4, 3, 12, 4)
#define RT_SRQ_SRQ_TYPE RT_PLACE(4, 4, 16, 4)
#define RT_SRQ_PDN RT_PLACE(4, 6, 20, 4)
#define RT_SRQ_CQN RT_PLACE(4, 7, 24, 4)
#define RT_SRQ_DEVX RT_PLACE(4, 8, 0, 0)
#define RT_SRQ_MAX_WR RT_PLACE(4, 13, 28, 4)
#define RT_SRQ_LAST_SEQ RT_PLACE(4, 21, 0, 8)

#define RT_SHAPE_QP { \
	.kind = RESTRACK_KIND_QP, \
	.shelf = 4, \
	.size = 144, \
	.derived = 0x17f780000003c003ULL, \
	.admin = 0x800000000000000ULL, \
	.transient = 0x600ULL, \
	.id = RT_PLACE_INIT(5, 3, 12, 4), \
	.last_seq = RT_PLACE_INIT(5, 59, 0, 8), \
}

#define RT_QP_PORT RT_PLACE(5, 2, 8, 4)
#define RT_QP_LQPN RT_PLACE(5, 3, 12, 4)
#define RT_QP_XRCDN RT_PLACE(5, 4, 16, 4)
#define RT_QP_RQPN RT_PLACE(5, 5, 20, 4)
#define RT_QP_QP_TYPE RT_PLACE(5, 6, 128, 1)
#define RT_QP_QP_STATE RT_PLACE(5, 7, 129, 1)
#define RT_QP_UNCONFIRMED RT_PLACE(5, 8, 0, 0)
#define RT_QP_RQ_PSN RT_PLACE(5, 9, 24, 4)
#define RT_QP_SQ_PSN RT_PLACE(5, 10, 28, 4)
#define RT_QP_PATH_MIG_STATE RT_PLACE(5, 11, 130, 1)
#define RT_QP_PDN RT_PLACE(5, 12, 32, 4)
#define RT_QP_DEVX RT_PLACE(5, 13, 0, 0)
#define RT_QP_DCI RT_PLACE(5, 18, 0, 0)
#define RT_QP_DCT RT_PLACE(5, 19, 0, 0)
#define RT_QP_SEND_CQN RT_PLACE(5, 20, 36, 4)
#define RT_QP_RECV_CQN RT_PLACE(5, 21, 40, 4)
#define RT_QP_SRQN RT_PLACE(5, 22, 44, 4)
#define RT_QP_SGID_INDEX RT_PLACE(5, 24, 116, 2)
#define RT_QP_SLID RT_PLACE(5, 26, 118, 2)
#define RT_QP_DLID RT_PLACE(5, 27, 120, 2)
#define RT_QP_SL RT_PLACE(5, 28, 131, 1)
#define RT_QP_PKEY_INDEX RT_PLACE(5, 29, 122, 2)
#define RT_QP_MTU RT_PLACE(5, 30, 124, 2)
#define RT_QP_PORT_MTU RT_PLACE(5, 31, 126, 2)
#define RT_QP_TCLASS RT_PLACE(5, 32, 132, 1)
#define RT_QP_HOP_LIMIT RT_PLACE(5, 33, 133, 1)
#define RT_QP_FLOW_LABEL RT_PLACE(5, 34, 88, 4)
#define RT_QP_TIMEOUT RT_PLACE(5, 35, 134, 1)
#define RT_QP_RETRY_CNT RT_PLACE(5, 36, 135, 1)
#define RT_QP_RNR_RETRY RT_PLACE(5, 37, 136, 1)
#define RT_QP_MIN_RNR_TIMER RT_PLACE(5, 38, 137, 1)
#define RT_QP_MAX_RD_ATOMIC RT_PLACE(5, 39, 138, 1)
#define RT_QP_MAX_DEST_RD_ATOMIC RT_PLACE(5, 40, 139, 1)
#define RT_QP_QP_ACCESS RT_PLACE(5, 41, 92, 4)
#define RT_QP_MAX_SEND_WR RT_PLACE(5, 42, 96, 4)
#define RT_QP_MAX_RECV_WR RT_PLACE(5, 43, 100, 4)
#define RT_QP_MAX_SEND_SGE RT_PLACE(5, 44, 104, 4)
#define RT_QP_MAX_RECV_SGE RT_PLACE(5, 45, 108, 4)
#define RT_QP_MAX_INLINE_DATA RT_PLACE(5, 46, 112, 4)
#define RT_QP_CAUSE RT_PLACE(5, 51, 140, 1)
#define RT_QP_LAST_SEQ RT_PLACE(5, 59, 0, 8)

#define RT_SHAPE_MR { \
	.kind = RESTRACK_KIND_MR, \
	.shelf = 5, \
	.size = 88, \
	.derived = 0x2bf01e03ULL, \
	.admin = 0x10002030ULL, \
	.transient = 0xe0000ULL, \
	.id = RT_PLACE_INIT(6, 2, 56, 4), \
	.last_seq = RT_PLACE_INIT(6, 28, 40, 8), \
	.pinned_bytes = RT_PLACE_INIT(6, 30, 48, 8), \
}

#define RT_MR_MRN RT_PLACE(6, 2, 56, 4)
#define RT_MR_DMN RT_PLACE(6, 3, 60, 4)
#define RT_MR_RKEY RT_PLACE(6, 4, 64, 4)
#define RT_MR_LKEY RT_PLACE(6, 5, 68, 4)
#define RT_MR_MRLEN RT_PLACE(6, 6, 0, 8)
#define RT_MR_PDN RT_PLACE(6, 7, 72, 4)
#define RT_MR_DEVX RT_PLACE(6, 8, 8, 0)
#define RT_MR_IOVA RT_PLACE(6, 13, 8, 8)
#define RT_MR_ACCESS RT_PLACE(6, 14, 76, 4)
#define RT_MR_ODP RT_PLACE(6, 15, 80, 4)
#define RT_MR_PEER_MEMORY RT_PLACE(6, 16, 16, 0)
#define RT_MR_PAGE_FAULTS RT_PLACE(6, 17, 16, 8)
#define RT_MR_PAGE_INVALIDATIONS RT_PLACE(6, 18, 24, 8)
#define RT_MR_PAGE_PREFETCH RT_PLACE(6, 19, 32, 8)
#define RT_MR_INCOMPLETE RT_PLACE(6, 26, 40, 0)
#define RT_MR_LAST_SEQ RT_PLACE(6, 28, 40, 8)
#define RT_MR_PINNED_BYTES RT_PLACE(6, 30, 48, 8)

#define RT_SHAPE_CM_ID { \
	.kind = RESTRACK_KIND_CM_ID, \
	.shelf = 6, \
	.size = 80, \
	.derived = 0x5fc0f03ULL, \
	.admin = 0x2000000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(7, 3, 12, 4), \
	.last_seq = RT_PLACE_INIT(7, 25, 0, 8), \
}

#define RT_CM_ID_PORT RT_PLACE(7, 2, 8, 4)
#define RT_CM_ID_CM_IDN RT_PLACE(7, 3, 12, 4)
#define RT_CM_ID_LQPN RT_PLACE(7, 4, 16, 4)
#define RT_CM_ID_QP_TYPE RT_PLACE(7, 5, 76, 1)
#define RT_CM_ID_CM_STATE RT_PLACE(7, 6, 20, 4)
#define RT_CM_ID_PS RT_PLACE(7, 7, 24, 4)
#define RT_CM_ID_SRC_PORT RT_PLACE(7, 13, 48, 4)
#define RT_CM_ID_DST_PORT RT_PLACE(7, 15, 72, 4)
#define RT_CM_ID_ESTABLISHED RT_PLACE(7, 16, 0, 0)
#define RT_CM_ID_CAUSE RT_PLACE(7, 17, 77, 1)
#define RT_CM_ID_LAST_SEQ RT_PLACE(7, 25, 0, 8)

#define RT_SHAPE_AH { \
	.kind = RESTRACK_KIND_AH, \
	.shelf = 7, \
	.size = 72, \
	.derived = 0x2fe01e3ULL, \
	.admin = 0x1000000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(33, 3, 12, 4), \
	.last_seq = RT_PLACE_INIT(33, 24, 0, 8), \
}

#define RT_AH_PORT RT_PLACE(33, 2, 8, 4)
#define RT_AH_AHN RT_PLACE(33, 3, 12, 4)
#define RT_AH_PDN RT_PLACE(33, 4, 16, 4)
#define RT_AH_SGID_INDEX RT_PLACE(33, 10, 64, 2)
#define RT_AH_DLID RT_PLACE(33, 12, 66, 2)
#define RT_AH_SL RT_PLACE(33, 13, 68, 1)
#define RT_AH_TCLASS RT_PLACE(33, 14, 69, 1)
#define RT_AH_HOP_LIMIT RT_PLACE(33, 15, 70, 1)
#define RT_AH_FLOW_LABEL RT_PLACE(33, 16, 60, 4)
#define RT_AH_LAST_SEQ RT_PLACE(33, 24, 0, 8)

#define RT_SHAPE_MW { \
	.kind = RESTRACK_KIND_MW, \
	.shelf = 8, \
	.size = 32, \
	.derived = 0x2ffe3ULL, \
	.admin = 0x10000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(34, 2, 8, 4), \
	.last_seq = RT_PLACE_INIT(34, 16, 0, 8), \
}

#define RT_MW_MWN RT_PLACE(34, 2, 8, 4)
#define RT_MW_MW_TYPE RT_PLACE(34, 3, 12, 4)
#define RT_MW_PDN RT_PLACE(34, 4, 16, 4)
#define RT_MW_LAST_SEQ RT_PLACE(34, 16, 0, 8)

#define RT_SHAPE_XRCD { \
	.kind = RESTRACK_KIND_XRCD, \
	.shelf = 9, \
	.size = 32, \
	.derived = 0x17ff3ULL, \
	.admin = 0x8000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(35, 2, 8, 4), \
	.last_seq = RT_PLACE_INIT(35, 15, 0, 8), \
}

#define RT_XRCD_XRCDN RT_PLACE(35, 2, 8, 4)
#define RT_XRCD_CTXN RT_PLACE(35, 3, 12, 4)
#define RT_XRCD_LAST_SEQ RT_PLACE(35, 15, 0, 8)

#define RT_SHAPE_DM { \
	.kind = RESTRACK_KIND_DM, \
	.shelf = 10, \
	.size = 32, \
	.derived = 0x2ffe3ULL, \
	.admin = 0x10000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(38, 2, 16, 4), \
	.last_seq = RT_PLACE_INIT(38, 16, 8, 8), \
}

#define RT_DM_DMN RT_PLACE(38, 2, 16, 4)
#define RT_DM_DMLEN RT_PLACE(38, 3, 0, 8)
#define RT_DM_CTXN RT_PLACE(38, 4, 20, 4)
#define RT_DM_LAST_SEQ RT_PLACE(38, 16, 8, 8)

#define RT_SHAPE_UMEM { \
	.kind = RESTRACK_KIND_UMEM, \
	.shelf = 11, \
	.size = 32, \
	.derived = 0x5fde3ULL, \
	.admin = 0x20000ULL, \
	.transient = 0x0ULL, \
	.id = RT_PLACE_INIT(40, 2, 24, 4), \
	.last_seq = RT_PLACE_INIT(40, 17, 8, 8), \
	.pinned_bytes = RT_PLACE_INIT(40, 19, 16, 8), \
}

#define RT_UMEM_UMEMN RT_PLACE(40, 2, 24, 4)
#define RT_UMEM_MRLEN RT_PLACE(40, 3, 0, 8)
#define RT_UMEM_CTXN RT_PLACE(40, 4, 28, 4)
#define RT_UMEM_PEER_MEMORY RT_PLACE(40, 9, 8, 0)
#define RT_UMEM_LAST_SEQ RT_PLACE(40, 17, 8, 8)
#define RT_UMEM_PINNED_BYTES RT_PLACE(40, 19, 16, 8)

#endif
