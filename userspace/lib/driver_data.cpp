// SPDX-License-Identifier: GPL-2.0

#include "nldev.hpp"
#include "row_reader.hpp"

#include <restrack/driver_data.hpp>

namespace restrack {
namespace {

using namespace detail;

/// RDMA_NLDEV_ATTR_RES_SUBTYPE, which older headers lack.
constexpr unsigned subtype_attribute = RDMA_NLDEV_ATTR_STAT_HWCOUNTER_DYNAMIC + 3;

using Value = decltype(DriverField::value);

template <class Signed>
Value signed_value(Bytes payload, bool is_hex) {
    if (is_hex)
        return std::uint64_t{exactly<std::make_unsigned_t<Signed>>(payload)};
    return std::int64_t{exactly<Signed>(payload)};
}

std::optional<Value> value_of(unsigned id, Bytes payload, bool is_hex) {
    switch (id) {
    case RDMA_NLDEV_ATTR_DRIVER_STRING:
        return text_of(payload);
    case RDMA_NLDEV_ATTR_DRIVER_U32:
        return std::uint64_t{exactly<std::uint32_t>(payload)};
    case RDMA_NLDEV_ATTR_DRIVER_U64:
        return exactly<std::uint64_t>(payload);
    case RDMA_NLDEV_ATTR_DRIVER_S32:
        return signed_value<std::int32_t>(payload, is_hex);
    case RDMA_NLDEV_ATTR_DRIVER_S64:
        return signed_value<std::int64_t>(payload, is_hex);
    default:
        return std::nullopt;
    }
}

/// A table is a flat run of a name, perhaps a print type, and a value, with padding anywhere.
void read_table(Bytes table, std::vector<DriverField>& fields) {
    Bytes name;
    bool is_hex = false;
    for_each_attribute(table, [&](unsigned id, Bytes payload) {
        if (id == RDMA_NLDEV_ATTR_PAD)
            return;
        if (name.empty()) {
            if (id == RDMA_NLDEV_ATTR_DRIVER_STRING)
                name = payload;
        } else if (id == RDMA_NLDEV_ATTR_DRIVER_PRINT_TYPE) {
            is_hex = exactly<std::uint8_t>(payload) == RDMA_NLDEV_PRINT_TYPE_HEX;
        } else {
            if (const auto value = value_of(id, payload, is_hex))
                fields.push_back({text_of(name), *value, is_hex});
            name = {};
            is_hex = false;
        }
    });
}

} // namespace

std::vector<DriverField> driver_fields(const Row& row) {
    std::vector<DriverField> fields;
    for_each_attribute(driver_data_of(row), [&](unsigned id, Bytes payload) {
        if (id == RDMA_NLDEV_ATTR_DRIVER)
            read_table(payload, fields);
    });
    return fields;
}

std::optional<std::string_view> driver_subtype(const Row& row) {
    const auto subtype = nldev::Table(driver_data_of(row)).find(subtype_attribute);
    return subtype ? std::optional(text_of(*subtype)) : std::nullopt;
}

std::optional<std::span<const std::byte>> raw_context(const Row& row) {
    return nldev::Table(driver_data_of(row)).find(RDMA_NLDEV_ATTR_RES_RAW);
}

} // namespace restrack
