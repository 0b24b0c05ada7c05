// SPDX-License-Identifier: GPL-2.0
// The PCI function, and the registers and doorbells in its BAR.

#include "adapter.h"

#include "hw/pci/msix.h"
#include "qapi/error.h"

enum { MELLANOX = 0x15b3, CONNECTX_5 = 0x1017, INFINIBAND_CONTROLLER = 0x0207 };
enum { MSIX_BAR = 2, VECTORS = 8 };

// The initialization segment.
enum {
    FIRMWARE_VERSION = 0x0,
    INTERFACE_VERSION = 0x4,
    COMMAND_QUEUE_HIGH = 0x10,
    COMMAND_QUEUE_LOW = 0x14,
    COMMAND_DOORBELL = 0x18,
    HEALTH_COUNTER = 0x1010,
};

// A UAR's page.
enum { CQ_DOORBELL = 0x20, SEND_DOORBELLS = 0x800, SEND_DOORBELL_SIZE = 0x100 };

static u64 bar_read(void* opaque, hwaddr at, unsigned) {
    Adapter* adapter = opaque;

    if (adapter->off_bus)
        return UINT64_MAX;
    switch (at) {
    case FIRMWARE_VERSION: // 16.35
        return 35 << 16 | 16;
    case INTERFACE_VERSION: // 5, beside the firmware's third number
        return 5 << 16 | 1000;
    case COMMAND_QUEUE_LOW: // 2^5 entries of 2^6 bytes
        return 5 << 4 | 6;
    case HEALTH_COUNTER:
        return ++adapter->health;
    }
    return 0;
}

static void ring_doorbell(Adapter* adapter, unsigned at, u64 value) {
    if (at == CQ_DOORBELL)
        cq_arm(adapter, (u32)value, value >> 32);
    else if (at >= SEND_DOORBELLS && at % SEND_DOORBELL_SIZE == 0)
        requester_doorbell(adapter, (u32)value >> 8);
}

// The doorbells of EQs are ignored, so an EQ interrupts for every event.
static void bar_write(void* opaque, hwaddr at, u64 value, unsigned size) {
    Adapter* adapter = opaque;

    if (adapter->off_bus)
        return;
    switch (at) {
    case COMMAND_QUEUE_HIGH:
        adapter->command_queue = value << 32;
        break;
    case COMMAND_QUEUE_LOW:
        adapter->command_queue = deposit64(adapter->command_queue, 0, 32, value & -ADAPTER_PAGE);
        break;
    case COMMAND_DOORBELL:
        for (u32 slots = value; slots; slots &= slots - 1)
            command_serve(adapter, ctz32(slots));
        break;
    default:
        if (at >= UARS_START && size == sizeof(value))
            ring_doorbell(adapter, at % ADAPTER_PAGE, value);
    }
}

static const MemoryRegionOps bar_operations = {
    .read = bar_read,
    .write = bar_write,
    .endianness = DEVICE_BIG_ENDIAN,
    .valid = {.min_access_size = 1, .max_access_size = 8},
    .impl = {.min_access_size = 1, .max_access_size = 8},
};

static void realize(PCIDevice* pci, Error** error) {
    Adapter* adapter = container_of(pci, Adapter, pci);

    resources_init(adapter);
    sleepers_init(adapter);
    memory_region_init_io(&adapter->bar, OBJECT(pci), &bar_operations, adapter, "mlx5-model",
                          BAR_SIZE);
    memory_region_init_ram(&adapter->memic, OBJECT(pci), "mlx5-model-memic", MEMIC_SIZE,
                           &error_fatal);
    memory_region_add_subregion(&adapter->bar, MEMIC_START, &adapter->memic);
    pci_register_bar(pci, 0, PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH,
                     &adapter->bar);
    if (msix_init_exclusive_bar(pci, VECTORS, MSIX_BAR, error))
        return;
    for (unsigned vector = 0; vector < VECTORS; vector++)
        msix_vector_use(pci, vector);
}

static void class_init(ObjectClass* class, void*) {
    PCIDeviceClass* pci = PCI_DEVICE_CLASS(class);

    pci->realize = realize;
    pci->config_read = control_read;
    pci->config_write = control_write;
    pci->vendor_id = MELLANOX;
    pci->device_id = CONNECTX_5;
    pci->class_id = INFINIBAND_CONTROLLER;
}

static void register_type(void) {
    static InterfaceInfo interfaces[] = {{INTERFACE_CONVENTIONAL_PCI_DEVICE}, {}};
    static const TypeInfo type = {
        .name = "mlx5-model",
        .parent = TYPE_PCI_DEVICE,
        .instance_size = sizeof(Adapter),
        .class_init = class_init,
        .interfaces = interfaces,
    };

    type_register_static(&type);
}

type_init(register_type)
