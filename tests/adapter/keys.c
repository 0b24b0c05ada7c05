// SPDX-License-Identifier: GPL-2.0
// Memory keys, which stand behind MRs and windows, and the device's own memory.

#include "adapter.h"

enum { MAX_INDIRECTION = 4, MAX_TRANSLATIONS = 1 << 24, END_OF_LIST_KEY = 0x100 };
enum { UMR_HAS_OFFSET = 0x10, UMR_INLINE = 0x80 };

static unsigned access_mode(const u8* context) {
    return GET(mkc, context, access_mode_4_2) << 2 | GET(mkc, context, access_mode_1_0);
}

static Resource* find_valid(Adapter* adapter, u32 value) {
    Resource* key = resource_find(adapter, MKEY, value >> 8);

    if (!key || GET(mkc, key->context, free) || GET(mkc, key->context, mkey_7_0) != (value & 0xff))
        return NULL;
    return key;
}

static bool permits(const u8* context, Access access) {
    if (GET(mkc, context, pd) != access.pd)
        return false;
    if (access.remote)
        return access.write ? GET(mkc, context, rw) : GET(mkc, context, rr);
    return !access.write || GET(mkc, context, lw);
}

static bool copy(Adapter* adapter, Access access, u8* data, u64 size, unsigned depth);

// An indirect key's list holds pairs: a length with another key, and an address under that key.
static bool copy_indirect(Adapter* adapter, const Buffer* list, Access access, u64 at, u8* data,
                          u64 size, unsigned depth) {
    access.remote = false;
    for (u64 i = 0; size && i + 1 < list->count; i += 2) {
        u64 length = list->pages[i] >> 32;
        u64 skipped = MIN(at, length), part = MIN(size, length - skipped);

        access.key = (u32)list->pages[i];
        access.address = list->pages[i + 1] + skipped;
        if (!copy(adapter, access, data, part, depth + 1))
            return false;
        at -= skipped;
        data += part;
        size -= part;
    }
    return !size;
}

static bool copy_memic(Adapter* adapter, u64 in_bar, u8* data, u64 size, bool write) {
    u64 at = in_bar - MEMIC_START;

    if (at > MEMIC_SIZE || size > MEMIC_SIZE - at)
        return false;
    u8* memory = (u8*)memory_region_get_ram_ptr(&adapter->memic) + at;
    memcpy(write ? memory : data, write ? data : memory, size);
    return true;
}

static bool copy(Adapter* adapter, Access access, u8* data, u64 size, unsigned depth) {
    if (!size)
        return true;
    Resource* key = find_valid(adapter, access.key);
    if (!key || !permits(key->context, access) || depth > MAX_INDIRECTION)
        return false;

    unsigned mode = access_mode(key->context);
    u64 start = GET(mkc, key->context, start_addr), length = GET(mkc, key->context, len);
    // A key on device memory counts from zero, and its start is a place in the BAR.
    u64 at = mode == MLX5_MKC_ACCESS_MODE_MEMIC ? access.address : access.address - start;
    if (!GET(mkc, key->context, length64) && (at > length || size > length - at))
        return false;

    switch (mode) {
    case MLX5_MKC_ACCESS_MODE_PA:
        dma_copy(adapter, access.address, data, size, access.write);
        return true;
    case MLX5_MKC_ACCESS_MODE_MTT:
        if (!key->key.on_umem) {
            key->buffer.page_shift = GET(mkc, key->context, log_page_size);
            key->buffer.offset = start % (1ULL << key->buffer.page_shift);
        }
        return buffer_copy(adapter, &key->buffer, at, data, size, access.write);
    case MLX5_MKC_ACCESS_MODE_KLMS:
        return copy_indirect(adapter, &key->buffer, access, at, data, size, depth);
    case MLX5_MKC_ACCESS_MODE_MEMIC:
        return copy_memic(adapter, start + at, data, size, access.write);
    }
    return false;
}

bool key_copy(Adapter* adapter, Access access, u8* data, u64 size) {
    return copy(adapter, access, data, size, 0);
}

// Each segment of the list is a length, a key and an address.
Syndrome key_scatter(Adapter* adapter, u32 pd, const u8* list, const u8* end, u8* data, u64 size) {
    for (; size && list < end && ldl_be_p(list + 4) != END_OF_LIST_KEY; list += SEGMENT_SIZE) {
        Access access = {pd, ldl_be_p(list + 4), ldq_be_p(list + 8), .write = true};
        u64 part = MIN(size, (u32)ldl_be_p(list));

        if (!key_copy(adapter, access, data, part))
            return LOCAL_PROTECTION;
        data += part;
        size -= part;
    }
    return size ? LOCAL_LENGTH : SUCCESS;
}

static void update_context(u8* context, const u8* wanted, u64 mask) {
#define UPDATE(bit, field)                                                                         \
    if (mask >> (bit)&1)                                                                           \
    COPY(mkc, context, wanted, field)
    UPDATE(0, len);
    UPDATE(1, log_page_size);
    UPDATE(6, start_addr);
    UPDATE(7, pd);
    UPDATE(8, en_rinval);
    UPDATE(13, mkey_7_0);
    UPDATE(18, lw);
    UPDATE(19, rr);
    UPDATE(20, rw);
    UPDATE(21, a);
    UPDATE(29, free);
#undef UPDATE
}

// A UMR work request, by which the driver registers most MRs and a program binds a window.
Syndrome key_update(Adapter* adapter, const u8* wqe, const u8* end) {
    const u8 *control = wqe + SEGMENT_SIZE, *wanted = wqe + 64, *list = wqe + 128;
    Resource* key = resource_find(adapter, MKEY, (u32)ldl_be_p(wqe + 12) >> 8);
    size_t size = lduw_be_p(control + 4) * SEGMENT_SIZE;
    u64 first = 0;

    if (control[0] & UMR_HAS_OFFSET)
        first = 2 * ((u64)(u32)ldl_be_p(control + 16) << 16 | lduw_be_p(control + 6));
    if (!key || !GET(mkc, key->context, umr_en) || first > MAX_TRANSLATIONS)
        return BIND_FAILED;
    update_context(key->context, wanted, ldq_be_p(control + 8));
    if (!size || list >= end)
        return SUCCESS;

    g_autofree u8* translations = g_malloc0(size);
    if (control[0] & UMR_INLINE)
        memcpy(translations, list, MIN(size, (size_t)(end - list)));
    else
        dma_copy(adapter, ldq_be_p(list + 8), translations, size, false);
    buffer_set_pages(&key->buffer, first, translations, size / sizeof(u64));
    return SUCCESS;
}

bool key_invalidate(Adapter* adapter, u32 value) {
    Resource* key = find_valid(adapter, value);

    if (!key || !GET(mkc, key->context, en_rinval))
        return false;
    SET(mkc, key->context, free, 1);
    return true;
}

Status construct_key(Adapter* adapter, const Command* command, Resource* key) {
    const u8* in = command->in;

    memcpy(key->context, AT(create_mkey_in, in, memory_key_mkey_entry), SIZE_OF(mkc));
    key->key.on_umem = GET(create_mkey_in, in, mkey_umem_valid);
    if (!key->key.on_umem) {
        buffer_from_command(&key->buffer, command, AT(create_mkey_in, in, klm_pas_mtt), 0, 0);
        return STATUS_OK;
    }
    if (!resource_use(adapter, key, PD, GET(mkc, key->context, pd)) ||
        !buffer_from_umem(adapter, key, ldl_be_p(in + CREATE_MKEY_UMEM),
                          ldq_be_p(in + CREATE_MKEY_UMEM_OFFSET)))
        return STATUS_BAD_RESOURCE;
    return STATUS_OK;
}

Status query_key(Adapter* adapter, const Command* command) {
    const Resource* key = resource_find(adapter, MKEY, command->id);

    if (!key)
        return STATUS_BAD_RESOURCE;
    memcpy(AT(query_mkey_out, command->out, memory_key_mkey_entry), key->context, SIZE_OF(mkc));
    return STATUS_OK;
}

// The driver keeps track of the pages, and asks for memory in a range that it knows to be free.
Status allocate_memic(Adapter*, const Command* command) {
    u64 start = GET(alloc_memic_in, command->in, range_start_addr);

    if (start < MEMIC_START ||
        start + GET(alloc_memic_in, command->in, memic_size) > MEMIC_START + MEMIC_SIZE)
        return STATUS_BAD_PARAMETER;
    SET(alloc_memic_out, command->out, memic_start_addr, start);
    return STATUS_OK;
}
