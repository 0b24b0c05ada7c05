// SPDX-License-Identifier: GPL-2.0

#include "request.hpp"

#include <restrack.h>
#include <restrack/error.hpp>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace restrack {
namespace {

using detail::Filter;
using detail::Request;

/// IB_DEVICE_NAME_MAX, which the kernel's user-space headers lack.
constexpr std::size_t max_device_name = 64;

[[noreturn]] void refuse(int code, std::string_view subject, const std::string& reason) {
    throw Error(code, std::string(subject) + ": " + reason);
}

void check_text(std::string_view subject, std::string_view text, std::size_t room) {
    if (text.size() >= room)
        refuse(E2BIG, subject, "too long: the limit is " + std::to_string(room - 1) + " bytes");
    if (text.find('\0') != std::string_view::npos)
        refuse(EINVAL, subject, "a name cannot hold a NUL byte");
}

bool suits(const Column& column, const Filter& filter) {
    if (column.type == Type::text)
        return !filter.texts.empty() || !filter.subtrees.empty();
    if (column.type == Type::address)
        return !filter.addresses.empty() || !filter.networks.empty();
    if (filter.any_bits)
        return column.names && column.names->style == EnumStyle::flags;
    return !filter.ranges.empty();
}

void add(Request& request, Filter filter) {
    const Column* column = request.kind->find(filter.field);
    if (!column)
        refuse(EINVAL, request.kind->name, "no field number " + std::to_string(filter.field.id));
    if (!suits(*column, filter))
        refuse(EINVAL, column->label, "the filter has no value of the field's type");
    for (const Range& range : filter.ranges)
        if (range.min > range.max)
            refuse(EINVAL, column->label, "a range ends before it starts");
    for (const std::string& text : filter.texts)
        check_text(column->label, text, RESTRACK_MAX_TEXT);
    for (const std::string& subtree : filter.subtrees) {
        check_text(column->label, subtree, RESTRACK_MAX_TEXT);
        if (!subtree.starts_with('/'))
            refuse(EINVAL, column->label, "a subtree's path starts with a slash");
    }
    for (const Network& network : filter.networks)
        if (network.bits > network.address.bytes().size() * CHAR_BIT)
            refuse(EINVAL, column->label, "a prefix is longer than its address");

    std::size_t values = filter.value_count();
    for (const Filter& earlier : request.filters)
        values += earlier.value_count();
    if (request.filters.size() == RESTRACK_MAX_FILTERS)
        refuse(E2BIG, column->label,
               "too many filters: the limit is " + std::to_string(RESTRACK_MAX_FILTERS));
    if (values > RESTRACK_MAX_FILTER_VALUES)
        refuse(E2BIG, column->label,
               "too many values: the limit for all filters together is " +
                   std::to_string(RESTRACK_MAX_FILTER_VALUES));
    request.filters.push_back(std::move(filter));
}

} // namespace

Query::Query(Kind kind) : request_(std::make_unique<Request>()) {
    request_->kind = &describe(kind);
}

Query::Query(const Query& other) : request_(std::make_unique<Request>(*other.request_)) {}

Query& Query::operator=(const Query& other) {
    request_ = std::make_unique<Request>(*other.request_);
    return *this;
}

Query::~Query() = default;

const KindInfo& Query::kind() const noexcept {
    return *request_->kind;
}

Query& Query::detail(bool wanted) noexcept {
    request_->detail = wanted;
    return *this;
}

Query& Query::driver_detail(bool wanted) noexcept {
    request_->driver_detail = wanted;
    return *this;
}

Query& Query::raw(bool wanted) noexcept {
    request_->raw = wanted;
    return *this;
}

Query& Query::progress(bool wanted) noexcept {
    request_->progress = wanted;
    return *this;
}

Query& Query::device(std::string_view name) {
    if (name.empty())
        refuse(EINVAL, "device", "the name is empty");
    check_text("device", name, max_device_name);
    request_->device = name;
    request_->port.reset();
    return *this;
}

Query& Query::link(std::string_view device, std::uint32_t port) {
    if (!kind().find(field::port))
        refuse(EINVAL, kind().name, "it belongs to a device, not to a port");
    this->device(device);
    request_->port = port;
    return *this;
}

Query& Query::where_in(FieldId field, std::span<const Range> ranges) {
    add(*request_, {.field = field, .ranges = {ranges.begin(), ranges.end()}});
    return *this;
}

Query& Query::where_in(FieldId field, std::span<const std::string_view> texts) {
    add(*request_, {.field = field, .texts = std::vector<std::string>(texts.begin(), texts.end())});
    return *this;
}

Query& Query::where_in(FieldId field, std::span<const Address> addresses) {
    add(*request_, {.field = field, .addresses = {addresses.begin(), addresses.end()}});
    return *this;
}

Query& Query::where_in_networks(FieldId field, std::span<const Network> networks) {
    add(*request_, {.field = field, .networks = {networks.begin(), networks.end()}});
    return *this;
}

Query& Query::where_in_cgroups(FieldId field, std::span<const std::string_view> paths,
                               std::span<const std::string_view> subtrees) {
    using Texts = std::vector<std::string>;
    add(*request_, {.field = field,
                    .texts = Texts(paths.begin(), paths.end()),
                    .subtrees = Texts(subtrees.begin(), subtrees.end())});
    return *this;
}

Query& Query::invert() {
    if (request_->filters.empty())
        refuse(EINVAL, kind().name, "there is no condition to invert");
    bool& negated = request_->filters.back().negated;
    negated = !negated;
    return *this;
}

Query& Query::where_any_bit(FieldId field, std::uint64_t mask) {
    add(*request_, {.field = field, .any_bits = mask});
    return *this;
}

bool Query::matches(const Row& row) const noexcept {
    const Request& request = *request_;
    const bool is_there = (!request.device || row.text(field::dev_name) == *request.device) &&
                          (!request.port || row.number(field::port) == *request.port);
    return (is_there || row.get(field::event) == EventType::lost) &&
           std::ranges::all_of(request.filters,
                               [&row](const Filter& filter) { return filter.holds_for(row); });
}

} // namespace restrack
