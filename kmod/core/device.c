// SPDX-License-Identifier: GPL-2.0
#include "device.h"
#include "memory.h"

/* By index. Callers of rt_device_publish() and rt_device_withdraw() serialize them. */
DEFINE_XARRAY(rt_devices);
/* A cache of rt_devices, by index modulo its size, because every hook looks its device up. */
struct rt_device *rt_device_shortcuts[RT_DEVICE_SHORTCUTS];

void rt_device_init(struct rt_device *device, const struct rt_device_ops *ops, u32 index)
{
	unsigned int i;

	device->ops = ops;
	device->index = index;
	seqlock_init(&device->name_lock);
	rt_members_init(&device->srq_members);
	rt_members_init(&device->keys);
	rt_counters_init(&device->counters);
	rt_device_totals_init(&device->totals);
	for (i = 0; i < RT_SHELVES; i++) {
		rt_id_map_init(&device->tables[i].records);
		rt_id_map_init(&device->tables[i].by_number);
	}
}

int rt_device_publish(struct rt_device *device)
{
	int error;

	device->census = alloc_percpu(struct rt_census);
	if (!device->census)
		return -ENOMEM;
	error = xa_insert(&rt_devices, device->index, device, GFP_KERNEL);
	if (error) {
		free_percpu(device->census);
		return error;
	}
	/* Hooks find the device with no lock, and must find it whole. */
	smp_store_release(&rt_device_shortcuts[device->index % RT_DEVICE_SHORTCUTS], device);
	return 0;
}

void rt_device_withdraw(struct rt_device *device)
{
	struct rt_device **shortcut = &rt_device_shortcuts[device->index % RT_DEVICE_SHORTCUTS];

	if (*shortcut == device)
		WRITE_ONCE(*shortcut, NULL);
	xa_erase(&rt_devices, device->index);
}

void rt_device_set_name(struct rt_device *device, const char *name)
{
	unsigned long flags;

	write_seqlock_irqsave(&device->name_lock, flags);
	strscpy_pad(device->name.text, name, sizeof(device->name.text));
	write_sequnlock_irqrestore(&device->name_lock, flags);
}

/* Returns the version of the name, for read_seqretry(). */
unsigned int rt_device_get_name(struct rt_device *device, struct rt_device_name *name)
{
	unsigned int version;

	do {
		version = read_seqbegin(&device->name_lock);
		*name = device->name;
	} while (read_seqretry(&device->name_lock, version));
	return version;
}

static u32 count_on_shelf(const struct rt_device *device, unsigned int shelf)
{
	unsigned int cpu;
	u32 count = 0;

	for_each_possible_cpu(cpu)
		count += atomic_read(&per_cpu_ptr(device->census, cpu)->count[shelf]);
	return count;
}

/* Leaves out drivers' internal QPs. Works in any context. */
u32 rt_device_count(const struct rt_device *device, enum restrack_kind kind)
{
	return rt_is_object_kind(kind) ? count_on_shelf(device, rt_layouts[kind]->shape.shelf) : 0;
}

bool rt_device_is_gone(const struct rt_device *device)
{
	unsigned int shelf;

	if (!READ_ONCE(device->removed))
		return false;
	for (shelf = 0; shelf <= RT_SHELVES; shelf++)
		if (count_on_shelf(device, shelf))
			return READ_ONCE(device->released);
	return true;
}

u64 rt_devices_record_bytes(void)
{
	struct rt_device *device;
	unsigned long index;
	unsigned int kind;
	u64 bytes = 0;

	rt_assert_srcu();

	rt_for_each_device(index, device) {
		bytes += count_on_shelf(device, RT_SHELVES) * rt_record_size(RESTRACK_KIND_QP);
		rt_for_each_object_kind(kind)
			bytes += rt_device_count(device, kind) * rt_record_size(kind);
	}
	return bytes;
}
