// SPDX-License-Identifier: GPL-2.0
// QPs that wait to retry or to flush. They share one timer, as QEMU keeps its timers in a list.

#include "adapter.h"

static gint by_time(gconstpointer one, gconstpointer other, gpointer) {
    int64_t first = ((const Resource*)one)->wake_at, second = ((const Resource*)other)->wake_at;
    return (first > second) - (first < second);
}

static Resource* earliest(Adapter* adapter) {
    GSequenceIter* first = g_sequence_get_begin_iter(adapter->sleepers);
    return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

static void wake(void* opaque) {
    Adapter* adapter = opaque;
    int64_t now = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
    Resource* qp;

    while ((qp = earliest(adapter)) && qp->wake_at <= now) {
        sleep_cancel(qp);
        requester_run(adapter, qp);
    }
    if (qp)
        timer_mod(adapter->timer, qp->wake_at);
}

void sleepers_init(Adapter* adapter) {
    adapter->sleepers = g_sequence_new(NULL);
    adapter->timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, wake, adapter);
}

void sleep_for(Adapter* adapter, Resource* qp, int64_t nanoseconds) {
    sleep_cancel(qp);
    qp->wake_at = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) + nanoseconds;
    qp->wakeup = g_sequence_insert_sorted(adapter->sleepers, qp, by_time, NULL);
    timer_mod_anticipate(adapter->timer, qp->wake_at);
}

void sleep_cancel(Resource* qp) {
    g_clear_pointer(&qp->wakeup, g_sequence_remove);
}
