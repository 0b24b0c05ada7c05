// SPDX-License-Identifier: GPL-2.0
/* Objects that come and go reuse their records, which spares them the allocator and callbacks. */

#include "shelf.h"

#define MAX_QUEUE 4096

void rt_shelf_ripen(struct rt_shelf *shelf)
{
	if (shelf->ripe + shelf->waiting + shelf->fresh >= MAX_QUEUE) {
		rt_shelf_flush(shelf);
	} else if (!shelf->waiting || poll_state_synchronize_srcu(&rt_srcu, shelf->cookie)) {
		shelf->ripe += shelf->waiting;
		shelf->waiting = shelf->fresh;
		shelf->fresh = 0;
		shelf->cookie = start_poll_synchronize_srcu(&rt_srcu);
	}
}

/* Frees the whole queue, after its readers. */
void rt_shelf_flush(struct rt_shelf *shelf)
{
	if (shelf->oldest)
		rt_records_free_later(shelf->oldest);
	shelf->oldest = NULL;
	shelf->ripe = 0;
	shelf->waiting = 0;
	shelf->fresh = 0;
}

/* For a grace period after its last record has retired. */
void rt_shelf_destroy(struct rt_shelf *shelf)
{
	if (shelf->oldest)
		rt_records_free(shelf->oldest);
}
