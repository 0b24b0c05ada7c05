// SPDX-License-Identifier: GPL-2.0
/*
 * How far a Soft-RoCE QP has got. A program's rings are part of the driver's ABI, but the way to
 * them is private, so it is found by what it must look like. It may be freed meanwhile.
 */

#include <linux/timer.h>
#include <rdma/rdma_user_rxe.h>

#include "objects/pin.h"
#include "rxe.h"

/* The start of rxe_queue, from 5.15 to 7.3. */
struct queue_layout {
	const struct ib_device *device;
	const struct rxe_queue_buf *ring;
	const void *mapping;
	size_t ring_size;
	size_t entry_size;
	u32 log_entry_size;
	u32 index_mask;
};

struct queue_state {
	u32 waiting;
	u32 done;
};

/* Other structs begin with the device too, and on arm64 more than rings are in vmalloc space. */
static bool is_queue(const struct queue_layout *queue, const struct ib_device *ibdev)
{
	u64 size;

	if (queue->device != ibdev || !is_vmalloc_addr(queue->ring) || !PAGE_ALIGNED(queue->ring) ||
	    queue->log_entry_size >= 32)
		return false;
	size = sizeof(*queue->ring) + ((queue->index_mask + 1ULL) << queue->log_entry_size);
	return PAGE_ALIGN(size) == PAGE_ALIGN(queue->ring_size);
}

static bool read_queue(const struct queue_layout *candidate, const struct ib_device *ibdev,
		       struct queue_state *state)
{
	struct queue_layout queue;
	u32 produced;

	if (!virt_addr_valid(candidate) || !rt_peek(queue, *candidate) ||
	    !is_queue(&queue, ibdev) || !rt_peek(produced, queue.ring->producer_index) ||
	    !rt_peek(state->done, queue.ring->consumer_index))
		return false;
	state->waiting = (produced - state->done) & queue.index_mask;
	return true;
}

/* Finds the next queue that the words from *@at to @end point to. */
static bool next_queue(const void *const **at, const void *end, const struct ib_device *ibdev,
		       struct queue_state *state)
{
	const void *word;

	while ((void *)*at < end && rt_peek(word, **at)) {
		++*at;
		if (read_queue(word, ibdev, state))
			return true;
	}
	return false;
}

static bool is_rnr_timer(const struct timer_list *timer)
{
	void *function = READ_ONCE(timer->function);
	char name[32];

	if (!function || virt_addr_valid(function))
		return false;
	snprintf(name, sizeof(name), "%ps", function);
	return str_has_prefix(name, "rnr_nak_timer");
}

/* The timer runs from the peer's answer until the next try, which is nearly all the time. */
static bool waits_for_receiver(const struct ib_qp *qp)
{
	const void *at = (void *)qp + qp->device->ops.size_ib_qp - sizeof(struct timer_list);

	for (; at >= (void *)(qp + 1); at -= sizeof(void *))
		if (timer_pending(at) && is_rnr_timer(at))
			return true;
	return false;
}

static void read_pinned(const struct ib_qp *qp, struct rt_row *row)
{
	const void *const *at = (void *)(qp + 1);
	const void *end = (void *)qp + qp->device->ops.size_ib_qp;
	const struct ib_srq *srq = qp->srq;
	struct queue_state queue;

	/* The send queue comes first. */
	if (!next_queue(&at, end, qp->device, &queue))
		return;
	rt_row_set(row, RESTRACK_A_SENDS_OUTSTANDING, queue.waiting);
	rt_row_set(row, RESTRACK_A_SENDS_DONE, queue.done);
	rt_row_set_flag(row, RESTRACK_A_RNR_WAIT, queue.waiting && waits_for_receiver(qp));

	if (srq) {
		at = (void *)(srq + 1);
		end = (void *)srq + qp->device->ops.size_ib_srq;
	}
	if (next_queue(&at, end, qp->device, &queue))
		rt_row_set(row, RESTRACK_A_RECEIVES_POSTED, queue.waiting);
}

void rt_rxe_read_progress(struct rt_device *device, struct rt_record *qp, struct rt_row *row)
{
	struct rt_pin pin;

	if (rt_record_is_going(qp) || !rt_pin_record(&pin, device, RDMA_RESTRACK_QP, qp))
		return;
	read_pinned(to_object(ib_qp, pin.entry), row);
	rt_unpin(&pin);
}
