// SPDX-License-Identifier: GPL-2.0
// The subnet's administrator, at a LID of its own. It answers only what rdma_cm needs: the path
// from the port to itself.

#include "adapter.h"

// Offsets in a management datagram, and in the path record that it carries.
enum { CLASS = 1, METHOD = 3, STATUS = 4, ATTRIBUTE = 16, RECORD = 56, MAD_SIZE = 256 };
enum { DLID = 40, SLID = 42, REVERSIBLE = 49, PKEY = 50, MTU = 54, RATE = 55, LIFETIME = 56 };

enum { ADMINISTRATION = 0x3, GET_ONE = 0x1, ANSWER = 0x81, PATH_RECORD = 0x35, UNSUPPORTED = 0xc };
enum { EXACTLY = 2 << 6, MTU_4096 = 5, RATE_100_GBPS = 16, ABOUT_A_SECOND = 18 };

// The question has the GIDs already.
static void complete_path(u8* record) {
    stw_be_p(record + DLID, PORT_LID);
    stw_be_p(record + SLID, PORT_LID);
    stw_be_p(record + PKEY, DEFAULT_PKEY);
    record[REVERSIBLE] = 1 << 7;
    record[MTU] = EXACTLY | MTU_4096;
    record[RATE] = EXACTLY | RATE_100_GBPS;
    record[LIFETIME] = EXACTLY | ABOUT_A_SECOND;
}

void subnet_answer(Adapter* adapter, const Message* question) {
    u8 mad[MAD_SIZE];

    if (question->transport != MLX5_QPC_ST_UD || question->qpn != GSI_QPN ||
        question->length != sizeof(mad) || question->data[CLASS] != ADMINISTRATION)
        return;
    memcpy(mad, question->data, sizeof(mad));
    if (mad[METHOD] == GET_ONE && lduw_be_p(mad + ATTRIBUTE) == PATH_RECORD)
        complete_path(mad + RECORD);
    else
        stw_be_p(mad + STATUS, UNSUPPORTED);
    mad[METHOD] = ANSWER;

    Message answer = *question;
    answer.source_lid = MANAGER_LID;
    answer.source_qpn = GSI_QPN;
    answer.lid = PORT_LID;
    answer.qpn = question->source_qpn;
    answer.data = mad;
    responder_deliver(adapter, &answer);
}
