// SPDX-License-Identifier: GPL-2.0
// The card's objects: their numbers, their owners, and which of them need which.

#include "adapter.h"

enum { MAX_ID = 0xffffff, SHARED_UID = 0xffff };

// CQs, QPs and keys start high, so that no test passes by mistaking one number for another.
static const struct {
    u32 first, last;
} ids[KINDS] = {
    [EQ] = {4, 0xff},
    [CQ] = {0x400, MAX_ID},
    [QP] = {0x100, MAX_ID},
    [SRQ] = {0x80, MAX_ID},
    [MKEY] = {0x10, MAX_ID},
    [UMEM] = {1, MAX_ID},
    [UAR] = {UARS_START / ADAPTER_PAGE, MEMIC_START / ADAPTER_PAGE - 1},
    [PD] = {0x20, MAX_ID},
    [XRCD] = {0x40, MAX_ID},
    [UCTX] = {1, 0xfff0},
    [COUNTER_SET] = {1, 0xff},
};

static void resource_free(gpointer pointer) {
    Resource* object = pointer;

    sleep_cancel(object);
    g_slist_free(object->used);
    g_free(object->buffer.pages);
    g_free(object);
}

void resources_init(Adapter* adapter) {
    for (Kind kind = 0; kind < KINDS; kind++)
        adapter->objects[kind] = g_hash_table_new_full(NULL, NULL, NULL, resource_free);
}

void resources_clear(Adapter* adapter) {
    for (Kind kind = 0; kind < KINDS; kind++)
        g_hash_table_remove_all(adapter->objects[kind]);
    memset(adapter->subscribers, 0, sizeof(adapter->subscribers));
    memset(adapter->live_objects, 0, sizeof(adapter->live_objects));
}

Resource* resource_find(Adapter* adapter, Kind kind, u32 id) {
    return g_hash_table_lookup(adapter->objects[kind], GUINT_TO_POINTER(id));
}

Resource* resource_find_made_by(Adapter* adapter, Kind kind, u32 id, u16 opcode) {
    Resource* object = resource_find(adapter, kind, id);
    return object && object->made_by == opcode ? object : NULL;
}

static bool is_private(const Resource* object) {
    return object->uid && object->uid != SHARED_UID;
}

// Keeps an object from being destroyed before its user. Fails for another DEVX context's object.
Resource* resource_use(Adapter* adapter, Resource* user, Kind kind, u32 id) {
    Resource* object = resource_find(adapter, kind, id);

    if (!object || (is_private(object) && is_private(user) && object->uid != user->uid))
        return NULL;
    object->users++;
    user->used = g_slist_prepend(user->used, object);
    return object;
}

// Numbers are given in turn, so none comes back soon unless a test asks for it.
static u32 unused_id(Adapter* adapter, Kind kind) {
    u32* next = &adapter->next_id[kind];

    if (g_hash_table_size(adapter->objects[kind]) > ids[kind].last - ids[kind].first)
        return 0;
    for (;; ++*next) {
        if (*next < ids[kind].first || *next > ids[kind].last)
            *next = ids[kind].first;
        if (!resource_find(adapter, kind, *next))
            return (*next)++;
    }
}

Status resource_create(Adapter* adapter, const Command* command, Kind kind,
                       Constructor* construct) {
    u32 id = unused_id(adapter, kind);
    if (!id)
        return STATUS_LIMIT_EXCEEDED;

    Resource* object = g_new0(Resource, 1);
    object->kind = kind;
    object->id = id;
    object->made_by = command->opcode;
    object->uid = command->uid;
    g_hash_table_insert(adapter->objects[kind], GUINT_TO_POINTER(id), object);
    adapter->live_objects[object->made_by]++;

    Status status = construct ? construct(adapter, command, object) : STATUS_OK;
    if (status == STATUS_OK)
        stl_be_p(command->out + 8, id);
    else
        resource_destroy(adapter, kind, id);
    return status;
}

Status resource_destroy(Adapter* adapter, Kind kind, u32 id) {
    Resource* object = resource_find(adapter, kind, id);

    if (!object)
        return STATUS_BAD_RESOURCE;
    if (object->users)
        return STATUS_BAD_RESOURCE_STATE;
    for (GSList* used = object->used; used; used = used->next)
        ((Resource*)used->data)->users--;
    adapter->live_objects[object->made_by]--;
    g_hash_table_remove(adapter->objects[kind], GUINT_TO_POINTER(id));
    return STATUS_OK;
}
