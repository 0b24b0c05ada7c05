// SPDX-License-Identifier: GPL-2.0
// The card's numbers that mlx5_ifc.h lacks. The kernel has them in headers that user space cannot
// include: linux/mlx5/device.h, cq.h and qp.h.
#pragma once

typedef enum {
    STATUS_OK = 0x0,
    STATUS_BAD_OPCODE = 0x2,
    STATUS_BAD_PARAMETER = 0x3,
    STATUS_BAD_RESOURCE = 0x5,
    STATUS_LIMIT_EXCEEDED = 0x8,
    STATUS_BAD_RESOURCE_STATE = 0x9,
    STATUS_BAD_QP_STATE = 0x10,
    STATUS_TOO_MANY_CQES = 0x40,
} Status;

typedef enum {
    EVENT_COMPLETION = 0x0,
    EVENT_CQ_ERROR = 0x4,
    EVENT_QP_FATAL = 0x5,
    EVENT_PORT_CHANGE = 0x9,
    EVENT_COMMAND = 0xa,
    EVENT_INVALID_REQUEST = 0x10,
    EVENT_ACCESS_ERROR = 0x11,
    EVENT_LAST_WQE = 0x13,
    EVENT_SRQ_LIMIT = 0x14,
    EVENT_DCT_DRAINED = 0x1c,
    EVENT_TYPES = 64,
} EventType;

typedef enum {
    CQE_SENT = 0,
    CQE_GOT_WRITE_IMMEDIATE = 1,
    CQE_GOT_SEND = 2,
    CQE_GOT_SEND_IMMEDIATE = 3,
    CQE_GOT_SEND_INVALIDATE = 4,
    CQE_RESIZED = 5,
    CQE_SEND_ERROR = 13,
    CQE_RECEIVE_ERROR = 14,
} CqeType;

typedef enum {
    WQE_NOP = 0x0,
    WQE_SEND_INVALIDATE = 0x1,
    WQE_WRITE = 0x8,
    WQE_WRITE_IMMEDIATE = 0x9,
    WQE_SEND = 0xa,
    WQE_SEND_IMMEDIATE = 0xb,
    WQE_READ = 0x10,
    WQE_UMR = 0x25,
} WqeOpcode;

// How a work request ended. The last two never reach a CQE.
typedef enum {
    SUCCESS = 0x0,
    LOCAL_LENGTH = 0x1,
    LOCAL_QP_OPERATION = 0x2,
    LOCAL_PROTECTION = 0x4,
    FLUSHED = 0x5,
    BIND_FAILED = 0x6,
    REMOTE_INVALID_REQUEST = 0x12,
    REMOTE_ACCESS = 0x13,
    REMOTE_OPERATION = 0x14,
    RETRY_EXCEEDED = 0x15,
    RNR_RETRY_EXCEEDED = 0x16,
    NO_ANSWER = 0x100,
    NOT_READY,
} Syndrome;

enum { RQ_OWN = 0, RQ_SHARED = 1, RQ_NONE = 3 };

// A work request is made of segments, and a send queue of blocks.
enum { SEGMENT_SIZE = 16, SQ_BLOCK_SIZE = 64, MAX_WQE_SIZE = 1024 };
