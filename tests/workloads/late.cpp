// SPDX-License-Identifier: GPL-2.0
//
// A library for verbs-leaky to load while it runs.

#include <infiniband/verbs.h>

extern "C" ibv_mr* late_leak(ibv_pd* pd) {
    static char buffer[10];
    ibv_mr* volatile mr = ibv_reg_mr(pd, buffer, sizeof(buffer), 0);
    return mr;
}
