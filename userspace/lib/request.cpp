// SPDX-License-Identifier: GPL-2.0

#include "request.hpp"

#include "names/namer.hpp"

#include <restrack.h>

namespace restrack::detail {
namespace {

void put_filter(Message& message, const Filter& filter) {
    message.put_u32(RESTRACK_A_FILTER_FIELD, filter.field.id);
    for (const Range& range : filter.ranges) {
        message.nest(RESTRACK_A_FILTER_RANGE, [&] {
            message.put_u64(RESTRACK_A_RANGE_MIN, range.min);
            message.put_u64(RESTRACK_A_RANGE_MAX, range.max);
        });
    }
    for (const std::string& text : filter.texts)
        message.put_text(RESTRACK_A_FILTER_TEXT, text);
    for (const Address& address : filter.addresses)
        message.put(RESTRACK_A_FILTER_ADDRESS, address.bytes());
    for (const Network& network : filter.networks) {
        const auto address = network.address.bytes();
        std::vector<std::byte> bytes(address.begin(), address.end());
        bytes.push_back(std::byte{network.bits});
        message.put(RESTRACK_A_FILTER_NETWORK, bytes);
    }
    for (const std::string& subtree : filter.subtrees)
        message.put_text(RESTRACK_A_FILTER_SUBTREE, subtree);
    if (filter.negated)
        message.put_flag(RESTRACK_A_FILTER_NEGATE);
    if (filter.any_bits)
        message.put_u64(RESTRACK_A_FILTER_ANY_BITS, *filter.any_bits);
}

} // namespace

std::vector<Filter> Request::name_filters() const {
    std::vector<Filter> chosen = filters;
    std::erase_if(chosen, [](const Filter& filter) { return !is_name(filter.field); });
    return chosen;
}

Message Request::encode() const {
    Message message(RESTRACK_CMD_ROW_GET, NLM_F_DUMP);
    message.put_u32(RESTRACK_A_KIND, static_cast<std::uint32_t>(kind->kind));
    // Names come from the cgroup, which is a detail.
    if (detail || !name_filters().empty())
        message.put_flag(RESTRACK_A_DETAIL);
    if (driver_detail)
        message.put_flag(RESTRACK_A_DRIVER_DETAIL);
    if (raw)
        message.put_flag(RESTRACK_A_RAW);
    if (from_seq)
        message.put_u64(RESTRACK_A_FROM_SEQ, *from_seq);
    if (after)
        message.put_text(RESTRACK_A_AFTER, *after);
    if (progress)
        message.put_flag(RESTRACK_A_PROGRESS);
    if (device)
        message.put_text(RESTRACK_A_DEV_NAME, *device);
    if (port)
        message.put_u32(RESTRACK_A_PORT, *port);
    for (const Filter& filter : filters)
        if (!is_name(filter.field))
            message.nest(RESTRACK_A_FILTER, [&] { put_filter(message, filter); });
    return message;
}

} // namespace restrack::detail
