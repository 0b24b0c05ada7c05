/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RT_CORE_DEVICE_H
#define RT_CORE_DEVICE_H

#include <linux/xarray.h>

#include "counter.h"
#include "description.h"
#include "id_map.h"
#include "members.h"

#define RT_DEVICE_SHORTCUTS 64

struct net;
struct rt_device;

/**
 * struct rt_device_ops - what the core asks of the layers above it, with rt_srcu held
 * @visible: whether callers in @net may see the device
 * @describe: put the device's own fields, such as its maxima, in @row
 * @describe_port: the same for one of its ports, without asking its driver
 * @refresh: put the object's fresh fields in @change. May sleep. Returns false if the object
 *	is out of reach, as it is while being destroyed.
 * @read_progress: add how far a QP's queues have got, if its driver can tell. May sleep.
 * @is_in_verb: whether the current task is in a program's call of a verb
 * @relay: copy what the driver has to say about the object, and return its length. May sleep.
 */
struct rt_device_ops {
	bool (*visible)(struct rt_device *device, const struct net *net);
	void (*describe)(struct rt_device *device, struct rt_row *row);
	void (*describe_port)(struct rt_device *device, u32 port, struct rt_row *row);
	bool (*refresh)(struct rt_device *device, struct rt_record *record, struct rt_row *change);
	void (*read_progress)(struct rt_device *device, struct rt_record *qp, struct rt_row *row);
	bool (*is_in_verb)(void);
	size_t (*relay)(struct rt_device *device, struct rt_record *record, bool raw, void *buffer,
			size_t size);
};

/**
 * struct rt_table - the records of one kind on one device
 * @records: by id
 * @by_number: those whose key is a number
 * @last_id: the latest that the module has given, for kinds that have no id of their own
 *
 * Needs no lock.
 */
struct rt_table {
	struct rt_id_map records;
	struct rt_id_map by_number;
	atomic_t last_id ____cacheline_aligned_in_smp;
};

/**
 * struct rt_census - how many of a device's objects one CPU has recorded
 * @count: by shelf, and then drivers' internal QPs. Needs no lock.
 *
 * An object leaves the count that it joined, so a sum never lacks one that lives throughout.
 */
struct rt_census {
	atomic_t count[RT_SHELVES + 1];
};

/**
 * struct rt_device - an RDMA device, until it and its last object have gone
 * @ops: how to ask about it
 * @index: the kernel's index for it
 * @last_port: its highest port number
 * @removing: the kernel has begun to remove it
 * @removed: it has told us so, which may come much later
 * @released: the kernel has freed its tables, so no object can be left
 * @name_lock: guards @name
 * @name: its current name
 * @census: how many objects it has, for those who can't add up its holdings
 * @srq_members: the QPs of each SRQ
 * @keys: the ids of the records with each hash of a key that is an address
 * @tables: by shelf
 * @counters: its QPs' counters
 * @totals: what has happened on it
 */
struct rt_device {
	const struct rt_device_ops *ops;
	u32 index;
	u32 last_port;
	bool removing;
	bool removed;
	bool released;
	seqlock_t name_lock;
	struct rt_device_name name;
	struct rt_census __percpu *census;
	struct rt_members srq_members;
	struct rt_members keys;
	struct rt_table tables[RT_SHELVES];
	struct rt_counters counters;
	struct rt_device_totals totals;
};

extern struct xarray rt_devices;
extern struct rt_device *rt_device_shortcuts[RT_DEVICE_SHORTCUTS];

/* The device stays allocated while rt_srcu is held. */
static inline struct rt_device *rt_device_find(u32 index)
{
	struct rt_device *device = READ_ONCE(rt_device_shortcuts[index % RT_DEVICE_SHORTCUTS]);

	return likely(device && device->index == index) ? device : xa_load(&rt_devices, index);
}

#define rt_for_each_device(index, device) xa_for_each(&rt_devices, index, device)

static inline struct rt_table *rt_table_of(struct rt_device *device, enum restrack_kind kind)
{
	return &device->tables[rt_layouts[kind]->shape.shelf];
}

/* @device may be NULL. Returns a reference, or NULL when there is no memory. */
static __always_inline struct rt_holding *rt_holding_get(struct rt_device *device,
							 const struct rt_creator *creator)
{
	struct rt_holding *holding = NULL;

	if (likely(creator->thread == current))
		holding = rt_holding_of_current(device);
	if (likely(holding))
		return holding;
	return rt_holding_find_or_create(device, device ? &device->totals : NULL, creator);
}

void rt_device_init(struct rt_device *device, const struct rt_device_ops *ops, u32 index);
int rt_device_publish(struct rt_device *device);
void rt_device_withdraw(struct rt_device *device);

void rt_device_set_name(struct rt_device *device, const char *name);
unsigned int rt_device_get_name(struct rt_device *device, struct rt_device_name *name);
u32 rt_device_count(const struct rt_device *device, enum restrack_kind kind);
bool rt_device_is_gone(const struct rt_device *device);
u64 rt_devices_record_bytes(void);

#endif
