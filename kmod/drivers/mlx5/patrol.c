// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the errors of jobs that hang, by reading each ring once a second. It only reads memory:
 * the firmware isn't asked about a healthy QP.
 */

#include "causes.h"
#include "core/table.h"
#include "patrol.h"
#include "rings.h"
#include "syndrome.h"

/* Entries for one round. Together they keep the patrol below a hundredth of one CPU. */
#define DUE_BUDGET (256 * SZ_1K)
#define SPARE_BUDGET SZ_64K

/* Private to one round. A reader's count of entries is what its budget has been charged. */
struct round {
	struct rt_mlx5 *adapter;
	struct rt_ring_reader due;
	struct rt_ring_reader spare;
	bool ran_out[RT_RING_CAN_WAIT + 1];
};

/* The next round begins where this one ran out, so that each ring has its turn. */
static void leave_for_later(struct round *round, enum rt_ring_need need, u32 cqn)
{
	if (!round->ran_out[need] && !round->ran_out[RT_RING_DUE])
		round->adapter->next_ring = cqn;
	round->ran_out[need] = true;
}

static void visit(struct round *round, struct rt_ring *ring, u32 cqn)
{
	enum rt_ring_need need;
	bool done = true;

	rt_rings_lock(round->adapter, ring);
	need = rt_ring_glance(ring);
	if (need == RT_RING_DUE && round->due.entries_read < DUE_BUDGET)
		done = rt_ring_look(ring, &round->due);
	else if (need == RT_RING_CAN_WAIT && round->spare.entries_read < SPARE_BUDGET)
		rt_ring_look(ring, &round->spare);
	else if (need != RT_RING_IDLE)
		leave_for_later(round, need, cqn);

	while (!done && ring->entries.count && round->due.entries_read < DUE_BUDGET) {
		spin_unlock(&ring->lock);
		cond_resched();
		spin_lock(&ring->lock);
		done = rt_ring_step(ring, &round->due);
	}
	spin_unlock(&ring->lock);
}

static void visit_range(struct round *round, unsigned long first, unsigned long last)
{
	struct rt_ring *ring;
	unsigned long cqn;

	for (cqn = first; (ring = rt_id_map_find(&round->adapter->rings, &cqn, last)); cqn++) {
		visit(round, ring, cqn);
		cond_resched();
	}
}

static void explain_flushed(struct rt_mlx5 *adapter, u32 qpn)
{
	struct ib_device *ibdev = to_rt_ib_device(adapter->device)->ibdev;
	struct rt_record *qp = rt_table_load(adapter->device, RESTRACK_KIND_QP, qpn);

	if (!qp || rt_causes_check(adapter, qp, true) != RT_ONLY_FLUSHES)
		return;
	if (ib_device_try_get(ibdev)) {
		rt_syndrome_ask(adapter, qpn);
		ib_device_put(ibdev);
	}
	rt_causes_conclude(adapter, qp, false);
}

void rt_mlx5_patrol(struct rt_device *device)
{
	struct rt_mlx5 *adapter = rt_mlx5_of(device);
	struct round round = { adapter, rt_causes_reader(adapter), rt_causes_reader(adapter) };
	unsigned long first = adapter->next_ring, qpn;

	visit_range(&round, first, U32_MAX);
	if (first)
		visit_range(&round, 0, first - 1);
	for (qpn = 0; rt_causes_next_flushed(adapter, &qpn); qpn++)
		explain_flushed(adapter, qpn);
	rt_id_map_tidy(&adapter->rings);
	rt_id_map_tidy(&adapter->watches);
}
