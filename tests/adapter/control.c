// SPDX-License-Identifier: GPL-2.0
// Registers that no real card has, through which tests watch the model and break it. They are in
// PCI configuration space, which a guest can reach while the driver owns the BAR.
// tests/selftests/lib/adapter.py is their other side.

#include "adapter.h"

enum {
    OPCODE = 0xd0, // chooses the command that the next four are about
    COMMANDS = 0xd4,
    LIVE_OBJECTS = 0xd8,
    REFUSAL_SYNDROME = 0xdc,
    REFUSAL_STATUS = 0xe0,
    PORT_DOWN = 0xe4,
    OFF_BUS = 0xe8,
    HIDES_QP_SYNDROME = 0xec,
    NEXT_QPN = 0xf0,
    TRACES = 0xf4,
};

u32 control_read(PCIDevice* pci, u32 address, int size) {
    const Adapter* adapter = container_of(pci, Adapter, pci);

    switch (address) {
    case COMMANDS:
        return adapter->commands[adapter->selected_opcode];
    case LIVE_OBJECTS:
        return adapter->live_objects[adapter->selected_opcode];
    default:
        return pci_default_read_config(pci, address, size);
    }
}

void control_write(PCIDevice* pci, u32 address, u32 value, int size) {
    Adapter* adapter = container_of(pci, Adapter, pci);

    switch (address) {
    case OPCODE:
        adapter->selected_opcode = value % OPCODES;
        break;
    case REFUSAL_SYNDROME:
        adapter->refusals[adapter->selected_opcode].syndrome = value;
        break;
    case REFUSAL_STATUS:
        adapter->refusals[adapter->selected_opcode].status = (u8)value;
        break;
    case PORT_DOWN:
        if (adapter->port_down != !!value) {
            adapter->port_down = value;
            event_port_change(adapter);
        }
        break;
    case OFF_BUS:
        adapter->off_bus = value;
        if (value)
            resources_clear(adapter);
        break;
    case HIDES_QP_SYNDROME:
        adapter->hides_qp_syndrome = value;
        break;
    case NEXT_QPN:
        adapter->next_id[QP] = value;
        break;
    case TRACES:
        adapter->traces = value;
        break;
    default:
        pci_default_write_config(pci, address, value, size);
    }
}
