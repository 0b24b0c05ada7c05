// SPDX-License-Identifier: GPL-2.0
/*
 * Judges a request before user space sends it to the RDMA core. The core refuses with a bare
 * errno, and older kernels leak a counter when they do.
 */

#include <rdma/ib_verbs.h>
#include <rdma/rdma_counter.h>

#include "core/binding.h"
#include "hardware_binding.h"
#include "objects/pin.h"

/* Returns the counter with a reference to its entry, or NULL. */
static struct rdma_counter *get_counter(struct ib_device *ibdev, const u32 *cntn)
{
	struct rdma_restrack_entry *entry;

	if (!cntn)
		return NULL;
	entry = rdma_restrack_get_byid(ibdev, RDMA_RESTRACK_COUNTER, *cntn);
	return IS_ERR(entry) ? NULL : container_of(entry, struct rdma_counter, res);
}

/* The QP's own counter may be freed at any time, so it is only compared with @counter. */
static void read_qp(const struct rt_binding_request *request, const struct rdma_counter *counter,
		    struct rt_binding_facts *facts)
{
	const struct rt_record *record = rt_binding_find_qp(request);
	const struct rdma_counter *own;
	struct rt_pin pin;
	struct ib_qp *qp;

	if (!record || !rt_pin_record(&pin, request->device, RDMA_RESTRACK_QP, record))
		return;
	qp = container_of(pin.entry, struct ib_qp, res);
	own = READ_ONCE(qp->counter);
	facts->qp.exists = true;
	facts->qp.kernel = rdma_is_kernel_res(&qp->res);
	facts->qp.port = READ_ONCE(qp->port);
	facts->qp.bound = own;
	facts->counter.has_qp = own && own == counter;
	rt_unpin(&pin);
}

int rt_hardware_binding_check(struct rt_binding_request *request, enum rt_binding_change change)
{
	struct ib_device *ibdev = to_rt_ib_device(request->device)->ibdev;
	struct rt_binding_facts facts = { .counter.needs_port = true };
	struct rdma_counter *counter;

	if (!ib_device_try_get(ibdev))
		return rt_refuse(&request->refusal, -ENODEV, "the device is being removed");

	facts.auto_mode = READ_ONCE(ibdev->port_data[request->port].port_counter.mode.mode) ==
			  RDMA_COUNTER_MODE_AUTO;
	counter = get_counter(ibdev, request->cntn);
	read_qp(request, counter, &facts);
	if (counter) {
		facts.counter.exists = true;
		facts.counter.kernel = rdma_is_kernel_res(&counter->res);
		facts.counter.port = counter->port;
		rdma_restrack_put(&counter->res);
	}
	ib_device_put(ibdev);
	return rt_binding_judge(request, change, &facts);
}
