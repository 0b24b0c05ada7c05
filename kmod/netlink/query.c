// SPDX-License-Identifier: GPL-2.0
/* From a request's attributes to a query. The policy has already checked their types. */

#include <linux/nospec.h>
#include <net/genetlink.h>

#include "core/cursor.h"
#include "core/memory.h"
#include "query.h"

static const struct nla_policy range_policy[__RESTRACK_A_RANGE_MAX] = {
	[RESTRACK_A_RANGE_MIN] = { .type = NLA_U64 },
	[RESTRACK_A_RANGE_MAX] = { .type = NLA_U64 },
};

static const struct nla_policy filter_policy[__RESTRACK_A_FILTER_MAX] = {
	[RESTRACK_A_FILTER_FIELD] = { .type = NLA_U32 },
	[RESTRACK_A_FILTER_RANGE] = NLA_POLICY_NESTED(range_policy),
	[RESTRACK_A_FILTER_TEXT] = { .type = NLA_NUL_STRING, .len = RESTRACK_MAX_TEXT - 1 },
	[RESTRACK_A_FILTER_ADDRESS] = { .type = NLA_BINARY, .len = 16 },
	[RESTRACK_A_FILTER_ANY_BITS] = { .type = NLA_U64 },
	[RESTRACK_A_FILTER_NEGATE] = { .type = NLA_FLAG },
	[RESTRACK_A_FILTER_NETWORK] = { .type = NLA_BINARY, .len = 17 },
	[RESTRACK_A_FILTER_SUBTREE] = { .type = NLA_NUL_STRING, .len = RESTRACK_MAX_TEXT - 1 },
};

const struct nla_policy rt_query_policy[RT_QUERY_MAX_ATTR + 1] = {
	[RESTRACK_A_KIND] = { .type = NLA_U32 },
	[RESTRACK_A_DETAIL] = { .type = NLA_FLAG },
	[RESTRACK_A_FILTER] = NLA_POLICY_NESTED(filter_policy),
	[RESTRACK_A_DRIVER_DETAIL] = { .type = NLA_FLAG },
	[RESTRACK_A_RAW] = { .type = NLA_FLAG },
	[RESTRACK_A_FROM_SEQ] = { .type = NLA_U64 },
	[RESTRACK_A_AFTER] = { .type = NLA_NUL_STRING, .len = RESTRACK_MAX_TEXT - 1 },
	[RESTRACK_A_PROGRESS] = { .type = NLA_FLAG },
	[RESTRACK_A_DEV_NAME] = { .type = NLA_NUL_STRING, .len = RT_DEVICE_NAME_SIZE - 1 },
	[RESTRACK_A_PORT] = { .type = NLA_U32 },
};

static const struct nlattr *find(const struct nlmsghdr *request, int type)
{
	return nlmsg_find_attr(request, GENL_HDRLEN, type);
}

static int parse_range(const struct nlattr *nest, struct rt_range *range,
		       struct rt_refusal *refusal)
{
	const struct nlattr *min = nla_find_nested(nest, RESTRACK_A_RANGE_MIN);
	const struct nlattr *max = nla_find_nested(nest, RESTRACK_A_RANGE_MAX);

	if (!min || !max)
		return rt_refuse(refusal, -EINVAL, "a range needs its min and its max");
	*range = (struct rt_range){ nla_get_u64(min), nla_get_u64(max) };
	if (range->min > range->max)
		return rt_refuse(refusal, -EINVAL, "a range ends below its start");
	return 0;
}

static int parse_network(const struct nlattr *attr, struct rt_network *network,
			 struct rt_refusal *refusal)
{
	bool has_bits = nla_type(attr) == RESTRACK_A_FILTER_NETWORK;
	int length = nla_len(attr) - has_bits;
	const u8 *bytes = nla_data(attr);

	if (length != 4 && length != 16)
		return rt_refuse(refusal, -EINVAL, "an address has 4 or 16 bytes");
	if (has_bits && bytes[length] > length * BITS_PER_BYTE)
		return rt_refuse(refusal, -EINVAL, "a prefix is longer than its address");
	rt_network_init(network, bytes, length, has_bits ? bytes[length] : length * BITS_PER_BYTE);
	return 0;
}

/* A text stays in the request, which the dump keeps until it is done. */
static int parse_text(const struct nlattr *attr, union rt_filter_value *value,
		      struct rt_refusal *refusal)
{
	value->text = nla_data(attr);
	value->is_subtree = nla_type(attr) == RESTRACK_A_FILTER_SUBTREE;
	if (value->is_subtree && value->text[0] != '/')
		return rt_refuse(refusal, -EINVAL, "a subtree's path starts with a slash");
	return 0;
}

static int parse_value(const struct nlattr *attr, enum rt_type type, union rt_filter_value *value,
		       struct rt_refusal *refusal)
{
	switch (nla_type(attr)) {
	case RESTRACK_A_FILTER_TEXT:
	case RESTRACK_A_FILTER_SUBTREE:
		if (type == RT_TEXT)
			return parse_text(attr, value, refusal);
		break;
	case RESTRACK_A_FILTER_ADDRESS:
	case RESTRACK_A_FILTER_NETWORK:
		if (type == RT_ADDRESS)
			return parse_network(attr, &value->network, refusal);
		break;
	case RESTRACK_A_FILTER_RANGE:
		if (type != RT_TEXT && type != RT_ADDRESS)
			return parse_range(attr, &value->range, refusal);
		break;
	}
	return rt_refuse(refusal, -EINVAL, "a filter's value doesn't suit its field");
}

/* An event also has the fields of its object, but for those that need privilege and lists. */
static const struct rt_layout *layout_with(enum restrack_kind kind, unsigned int field)
{
	const struct rt_layout *layout;
	unsigned int object;

	if (rt_field_bit(rt_layouts[kind], field))
		return rt_layouts[kind];
	for (object = 0; kind == RESTRACK_KIND_EVENT && object < RT_KINDS; object++) {
		layout = rt_layouts[object];
		if (!layout || !rt_field_bit(layout, field))
			continue;
		if (layout->is_subject)
			return layout;
		if (rt_is_object_kind(object) &&
		    rt_field_bit(layout, field) & ~(layout->admin | layout->derived))
			return layout;
	}
	return NULL;
}

static int parse_field(const struct rt_query *query, const struct nlattr *nest,
		       unsigned int *field, enum rt_type *type, struct rt_refusal *refusal)
{
	const struct nlattr *attr = nla_find_nested(nest, RESTRACK_A_FILTER_FIELD);
	const struct rt_layout *layout;

	if (!attr)
		return rt_refuse(refusal, -EINVAL, "a filter names no field");
	*field = nla_get_u32(attr);
	if (*field >= __RESTRACK_A_MAX)
		return rt_refuse(refusal, -EOPNOTSUPP,
				 "the module doesn't know a filter's field: it may be too old");
	*field = array_index_nospec(*field, __RESTRACK_A_MAX);

	layout = layout_with(query->kind, *field);
	if (!layout)
		return rt_refuse(refusal, -EINVAL, "a filter's field isn't one of this kind");
	if (!(rt_field_bit(layout, *field) & rt_viewer_columns(&query->viewer, layout)))
		return rt_refuse(refusal, -EPERM,
				 "a filter on a field that only administrators see needs CAP_NET_ADMIN");
	if (rt_field_bit(layout, *field) & layout->fresh & layout->derived && !query->progress)
		return rt_refuse(refusal, -EINVAL, "a filter's field is read only with progress");
	*type = rt_field_column(layout, *field)->type;
	return 0;
}

static bool is_value(const struct nlattr *attr)
{
	return nla_type(attr) != RESTRACK_A_FILTER_FIELD &&
	       nla_type(attr) != RESTRACK_A_FILTER_NEGATE;
}

static int parse_condition(const struct rt_query *query, const struct nlattr *nest,
			   struct rt_condition *condition, union rt_filter_value *values,
			   struct rt_refusal *refusal)
{
	const struct nlattr *attr;
	enum rt_type type;
	int left, error;

	error = parse_field(query, nest, &condition->field, &type, refusal);
	if (error)
		return error;

	condition->values = values;
	nla_for_each_nested(attr, nest, left) {
		condition->negated |= nla_type(attr) == RESTRACK_A_FILTER_NEGATE;
		if (!is_value(attr))
			continue;
		if (nla_type(attr) == RESTRACK_A_FILTER_ANY_BITS && type == RT_U32)
			condition->any_bits |= nla_get_u64(attr);
		else if (parse_value(attr, type, &values[condition->count++], refusal))
			return refusal->error;
	}
	if (!condition->count && !condition->any_bits)
		return rt_refuse(refusal, -EINVAL, "a filter has no value");
	return 0;
}

static int count_values(const struct nlmsghdr *request, struct rt_refusal *refusal)
{
	int filters = 0, values = 0, left, left_in_nest;
	const struct nlattr *nest, *attr;

	nlmsg_for_each_attr(nest, request, GENL_HDRLEN, left) {
		if (nla_type(nest) != RESTRACK_A_FILTER)
			continue;
		filters++;
		nla_for_each_nested(attr, nest, left_in_nest)
			values += is_value(attr);
	}
	if (filters > RESTRACK_MAX_FILTERS)
		return rt_refuse(refusal, -E2BIG,
				 "more than " __stringify(RESTRACK_MAX_FILTERS) " filters");
	if (values > RESTRACK_MAX_FILTER_VALUES)
		return rt_refuse(refusal, -E2BIG, "more than "
				 __stringify(RESTRACK_MAX_FILTER_VALUES) " values in the filters");
	return values;
}

static int parse_filter(struct rt_query *query, const struct nlmsghdr *request,
			struct rt_refusal *refusal)
{
	int count = count_values(request, refusal), left;
	struct rt_filter *filter = &query->filter;
	struct rt_condition *condition;
	union rt_filter_value *values;
	const struct nlattr *nest;

	if (count < 0)
		return count;
	values = kvcalloc(count, sizeof(*values), GFP_KERNEL_ACCOUNT);
	if (!values)
		return rt_refuse(refusal, -ENOMEM, "no memory for the filters");
	filter->values = values;

	nlmsg_for_each_attr(nest, request, GENL_HDRLEN, left) {
		if (nla_type(nest) != RESTRACK_A_FILTER)
			continue;
		condition = &filter->conditions[filter->count++];
		if (parse_condition(query, nest, condition, values, refusal))
			return refusal->error;
		values += condition->count;
	}
	return 0;
}

/* A device that is being removed may share its name with its successor. */
int rt_parse_link(const struct rt_viewer *viewer, const struct nlattr *name, u32 port,
		  struct rt_device **found, struct rt_refusal *refusal)
{
	struct rt_device_name device_name;
	struct rt_device *device;
	unsigned long index;

	rt_assert_srcu();

	*found = NULL;
	rt_for_each_device(index, device) {
		rt_device_get_name(device, &device_name);
		if (!strcmp(nla_data(name), device_name.text) &&
		    rt_viewer_sees_device(viewer, device) &&
		    (!*found || READ_ONCE((*found)->removing)))
			*found = device;
	}
	if (!*found)
		return rt_refuse(refusal, -ENODEV, "no such RDMA device");
	if (port > (*found)->last_port)
		return rt_refuse(refusal, -EINVAL, "the device has no such port");
	return 0;
}

static int parse_link(struct rt_query *query, const struct nlmsghdr *request,
		      struct rt_refusal *refusal)
{
	const struct nlattr *name = find(request, RESTRACK_A_DEV_NAME);
	const struct nlattr *port = find(request, RESTRACK_A_PORT);
	struct rt_device *device;
	int srcu, error;

	if (!name)
		return port ? rt_refuse(refusal, -EINVAL, "a port needs its device") : 0;

	query->device_name = nla_data(name);
	query->one_port = port && rt_field_bit(rt_layouts[query->kind], RESTRACK_A_PORT);
	query->port = port ? nla_get_u32(port) : 0;
	/* The log remembers devices that have gone. */
	if (query->kind == RESTRACK_KIND_EVENT)
		return 0;

	srcu = srcu_read_lock(&rt_srcu);
	error = rt_parse_link(&query->viewer, name, query->port, &device, refusal);
	if (!error)
		query->device_index = device->index;
	srcu_read_unlock(&rt_srcu, srcu);
	return error;
}

static int parse_cursor(struct rt_query *query, const char *cursor, struct rt_refusal *refusal)
{
	bool is_of_this_load;
	u64 seq;

	if (rt_cursor_parse(cursor, &seq, &is_of_this_load))
		return rt_refuse(refusal, -EINVAL, "that is not the cursor of an event");
	if (is_of_this_load && seq >= rt_log_next_seq())
		return rt_refuse(refusal, -EINVAL, "the cursor is in the future");
	query->from_seq = is_of_this_load ? seq + 1 : 1;
	query->is_of_other_load = !is_of_this_load;
	return 0;
}

static int parse_options(struct rt_query *query, const struct nlmsghdr *request,
			 struct rt_refusal *refusal)
{
	const struct nlattr *from_seq = find(request, RESTRACK_A_FROM_SEQ);
	const struct nlattr *after = find(request, RESTRACK_A_AFTER);

	query->detail = find(request, RESTRACK_A_DETAIL);
	query->driver_detail = find(request, RESTRACK_A_DRIVER_DETAIL);
	query->raw = find(request, RESTRACK_A_RAW);
	query->progress = find(request, RESTRACK_A_PROGRESS);
	query->follow = from_seq || after;
	query->from_seq = from_seq ? nla_get_u64(from_seq) : 0;

	if (query->follow && query->kind != RESTRACK_KIND_EVENT)
		return rt_refuse(refusal, -EINVAL, "only events have a seq to go on from");
	if (from_seq && after)
		return rt_refuse(refusal, -EINVAL, "a seq and a cursor exclude each other");
	if (query->progress && query->kind != RESTRACK_KIND_QP)
		return rt_refuse(refusal, -EINVAL, "only QPs have progress to read");
	if (query->raw && !query->viewer.admin)
		return rt_refuse(refusal, -EPERM, "raw driver data needs CAP_NET_ADMIN");
	return after ? parse_cursor(query, nla_data(after), refusal) : 0;
}

/* @query starts zeroed but for its viewer, and needs rt_query_free() whatever the result. */
int rt_query_parse(struct rt_query *query, const struct nlmsghdr *request,
		   struct rt_refusal *refusal)
{
	const struct nlattr *attr = find(request, RESTRACK_A_KIND);
	u32 kind;

	if (!attr)
		return rt_refuse(refusal, -EINVAL, "the request names no kind");
	if (request->nlmsg_len > SZ_64K)
		return rt_refuse(refusal, -E2BIG, "the request is larger than 64 KiB");
	kind = nla_get_u32(attr);
	if (kind >= RT_KINDS || !rt_layouts[array_index_nospec(kind, RT_KINDS)])
		return rt_refuse(refusal, -EOPNOTSUPP,
				 "the module doesn't know this kind of row: it may be too old");

	query->kind = array_index_nospec(kind, RT_KINDS);
	if (rt_layouts[query->kind]->is_subject)
		return rt_refuse(refusal, -EINVAL, "only events are about this kind");
	return parse_options(query, request, refusal) ?: parse_link(query, request, refusal) ?:
	       parse_filter(query, request, refusal);
}

void rt_query_free(struct rt_query *query)
{
	kvfree(query->filter.values);
}
