// SPDX-License-Identifier: GPL-2.0
// The guest's memory, as commands describe it: by a list of pages, or by a DEVX umem.

#include "adapter.h"

// The low bits of a page's address hold its permissions.
#define PAGE_FLAGS 0xffULL

void buffer_set_pages(Buffer* buffer, u64 first, const u8* list, u64 count) {
    if (first + count > buffer->count) {
        buffer->pages = g_renew(u64, buffer->pages, first + count);
        memset(buffer->pages + buffer->count, 0, (first + count - buffer->count) * sizeof(u64));
        buffer->count = first + count;
    }
    for (u64 i = 0; i < count; i++)
        buffer->pages[first + i] = ldq_be_p(list + i * sizeof(u64));
}

// The list runs to the command's end. Each of its pages is 2^log_pages of the adapter's.
void buffer_from_command(Buffer* buffer, const Command* command, const u8* list, unsigned log_pages,
                         unsigned offset_in_64ths) {
    buffer->page_shift = ADAPTER_PAGE_SHIFT + log_pages;
    buffer->offset = (u64)offset_in_64ths << (buffer->page_shift - 6);
    buffer->count = 0;
    if (command->in_end > list)
        buffer_set_pages(buffer, 0, list, (command->in_end - list) / sizeof(u64));
}

// Returns 0 outside the buffer.
static u64 bus_address(const Buffer* buffer, u64 at) {
    at += buffer->offset;
    u64 page = at >> buffer->page_shift;

    if (page >= buffer->count || !buffer->pages[page])
        return 0;
    return (buffer->pages[page] & ~PAGE_FLAGS) + (at - (page << buffer->page_shift));
}

bool buffer_from_umem(Adapter* adapter, Resource* object, u32 umem_id, u64 offset) {
    const Resource* umem = resource_use(adapter, object, UMEM, umem_id);

    if (!umem || !bus_address(&umem->buffer, offset))
        return false;
    g_free(object->buffer.pages);
    object->buffer = umem->buffer;
    object->buffer.pages = g_memdup2(umem->buffer.pages, umem->buffer.count * sizeof(u64));
    object->buffer.offset += offset;
    return true;
}

// Turns the object's doorbell record from an offset in the umem into an address.
bool doorbell_record_from_umem(Adapter* adapter, Resource* object, u32 umem_id) {
    const Resource* umem = resource_use(adapter, object, UMEM, umem_id);

    object->doorbell_record = umem ? bus_address(&umem->buffer, object->doorbell_record) : 0;
    return object->doorbell_record;
}

void dma_copy(Adapter* adapter, u64 address, u8* data, u64 size, bool write) {
    if (write)
        pci_dma_write(&adapter->pci, address, data, size);
    else
        pci_dma_read(&adapter->pci, address, data, size);
}

u32 doorbell_record(Adapter* adapter, const Resource* object, unsigned word) {
    u8 raw[4];

    dma_copy(adapter, object->doorbell_record + word * sizeof(raw), raw, sizeof(raw), false);
    return ldl_be_p(raw);
}

bool buffer_copy(Adapter* adapter, const Buffer* buffer, u64 at, u8* data, u64 size, bool write) {
    while (size) {
        u64 address = bus_address(buffer, at);
        u64 part = MIN(size, ADAPTER_PAGE - address % ADAPTER_PAGE);

        if (!address)
            return false;
        dma_copy(adapter, address, data, part, write);
        at += part;
        data += part;
        size -= part;
    }
    return true;
}

Status construct_umem(Adapter*, const Command* command, Resource* umem) {
    const u8* context = AT(create_umem_in, command->in, umem);

    buffer_from_command(&umem->buffer, command, AT(umem, context, mtt),
                        GET(umem, context, log_page_size), 0);
    umem->buffer.offset = GET(umem, context, page_offset);
    return STATUS_OK;
}
