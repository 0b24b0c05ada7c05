// SPDX-License-Identifier: GPL-2.0
/* Which MR a peer's refused access hit, and why. The responder still has the request's key. */

#include "rxe.h"

#define KEY_INDEX_SHIFT 8
#define REMEMBERED_KEYS 4096
/* A hook can't search a table of any size. */
#define MAX_SEARCHED 4096
#define BATCH 16
#define ACK_UNLIMITED 0x1f
#define NAK_REMOTE_ACCESS 0x62
#define REMOTE_RIGHTS (IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_ATOMIC)

/* The latest MR whose key has this place. Needs no lock: @key_and_id is one word. */
struct remembered_key {
	u64 key_and_id;
	u32 pdn;
};

/* In rxe_resp_info, from 5.15 to 7.3: what follows the status and the syndrome. */
struct request_layout {
	const void *receive;
	u64 address;
	u64 offset;
	const void *mr;
	u32 length;
	u32 key;
};

int rt_rxe_add_device(struct rt_ib_device *device)
{
	device->driver_state = rt_zalloc(REMEMBERED_KEYS * sizeof(struct remembered_key),
					 GFP_KERNEL);
	return device->driver_state ? 0 : -ENOMEM;
}

void rt_rxe_free_device(struct rt_ib_device *device)
{
	rt_free(device->driver_state, REMEMBERED_KEYS * sizeof(struct remembered_key));
}

/* The driver gives out the indices of keys in a cycle, so the newest seldom collide. */
static struct remembered_key *place_of(struct rt_device *device, u32 key)
{
	struct remembered_key *keys = to_rt_ib_device(device)->driver_state;

	return &keys[(key >> KEY_INDEX_SHIFT) % REMEMBERED_KEYS];
}

void rt_rxe_describe(struct rt_device *device, struct rdma_restrack_entry *entry,
		     struct rt_description *description)
{
	const struct ib_mr *mr = to_object(ib_mr, entry);
	struct remembered_key *place;

	if (entry->type != RDMA_RESTRACK_MR || !entry->user)
		return;
	place = place_of(device, mr->rkey);
	WRITE_ONCE(place->pdn, READ_ONCE(mr->pd)->res.id);
	WRITE_ONCE(place->key_and_id, (u64)mr->rkey << 32 | entry->id);
}

static bool is_refused(const struct request_layout *request)
{
	return (!request->receive || (long)request->receive < 0) && !request->offset &&
	       !request->mr && request->length;
}

/*
 * Its place differs between kernels, so it is known by the status and the syndrome before it,
 * which must be unique. Kernels that raise an event do so before they set those.
 */
static const struct request_layout *find_refused_request(const struct ib_qp *qp, bool in_event)
{
	u32 status = in_event ? IB_WC_SUCCESS : IB_WC_REM_ACCESS_ERR;
	u8 syndrome = in_event ? ACK_UNLIMITED : NAK_REMOTE_ACCESS;
	const void *end = (void *)qp + qp->device->ops.size_ib_qp;
	const struct request_layout *request, *found = NULL;
	const void *at;

	for (at = qp + 1; at + 2 * sizeof(*request) < end; at += sizeof(u32)) {
		request = PTR_ALIGN(at + sizeof(u32) + 1, sizeof(u64));
		if (*(const u32 *)at != status || *(const u8 *)(at + sizeof(u32)) != syndrome ||
		    !is_refused(request))
			continue;
		if (found)
			return NULL;
		found = request;
	}
	return found;
}

static bool has_key(const struct rt_record *mr, u32 key, unsigned int ignored_bits)
{
	u64 own;

	return rt_record_get(mr, RESTRACK_A_RKEY, &own) && !((own ^ key) >> ignored_bits);
}

/* For MRs older than the remembered keys. Sets *@is_sure if no other can have the key. */
static struct rt_record *search(struct rt_device *device, u32 key, bool *is_sure)
{
	struct rt_record *mrs[BATCH];
	size_t count = BATCH, searched, i;
	u32 first = 0;

	*is_sure = false;
	for (searched = 0; count == BATCH && searched < MAX_SEARCHED; searched += count) {
		count = rt_table_read(device, RESTRACK_KIND_MR, first, U32_MAX, mrs, BATCH);
		for (i = 0; i < count; first = mrs[i++]->id + 1) {
			/* A kernel consumer changes the low bits for each I/O, unseen. */
			if (!rt_record_owner(mrs[i])->identity.nr &&
			    has_key(mrs[i], key, KEY_INDEX_SHIFT))
				return NULL;
			if (has_key(mrs[i], key, 0))
				return mrs[i];
		}
	}
	*is_sure = count < BATCH && !rt_device_count(device, RESTRACK_KIND_MW);
	return NULL;
}

static enum restrack_fault fault_in(const struct rt_record *mr, const struct ib_qp *qp,
				    const struct request_layout *request)
{
	u64 start, length;
	struct rt_row row;

	rt_record_read(mr, &row);
	if (rt_row_get(&row, RESTRACK_A_PDN) != qp->pd->res.id)
		return RESTRACK_FAULT_OTHER_PD;
	if (!rt_row_has(&row, RESTRACK_A_MRLEN))
		return 0;
	start = request->address - rt_row_get(&row, RESTRACK_A_IOVA);
	length = rt_row_get(&row, RESTRACK_A_MRLEN);
	if (start > length || request->length > length - start)
		return RESTRACK_FAULT_OUT_OF_RANGE;

	/* The kind of access isn't kept. But only paging could be another reason. */
	if (rt_row_has(&row, RESTRACK_A_ACCESS) && !rt_row_has(&row, RESTRACK_A_ODP) &&
	    ~rt_row_get(&row, RESTRACK_A_ACCESS) & REMOTE_RIGHTS)
		return RESTRACK_FAULT_NO_RIGHT;
	return 0;
}

/* For a hook in the QP's own responder. An event names no MR of another user. */
void rt_rxe_explain_fault(struct rt_device *device, const struct ib_qp *qp, struct rt_error *error)
{
	const struct request_layout *request;
	const struct rt_record *own = rt_table_find(device, RESTRACK_KIND_QP, qp->res.id, &qp->res);
	const struct remembered_key *place;
	bool is_remembered, is_sure = false;
	struct rt_record *mr;
	u64 key_and_id;

	if (!own || !qp->res.user)
		return;
	request = find_refused_request(qp, error->cause == RESTRACK_CAUSE_ACCESS_VIOLATION);
	if (!request)
		return;
	place = place_of(device, request->key);
	key_and_id = READ_ONCE(place->key_and_id);
	is_remembered = key_and_id && key_and_id >> 32 == request->key;
	mr = is_remembered ? rt_table_load(device, RESTRACK_KIND_MR, key_and_id) :
			     search(device, request->key, &is_sure);

	if (mr && has_key(mr, request->key, 0)) {
		error->fault = fault_in(mr, qp, request);
		error->mrn = mr->id;
		error->has_mrn = uid_eq(rt_record_owner(mr)->identity.uid,
					rt_record_owner(own)->identity.uid);
	} else if (is_remembered && !mr) {
		error->fault = RESTRACK_FAULT_FREED;
		error->mrn = key_and_id;
		error->has_mrn = READ_ONCE(place->pdn) == qp->pd->res.id;
	} else if (is_sure) {
		error->fault = RESTRACK_FAULT_NO_SUCH_KEY;
	}
}
