// SPDX-License-Identifier: GPL-2.0

#include "driver_rows.hpp"

#include "record_list.hpp"

#include <restrack/driver_data.hpp>

namespace restrack::cli {
namespace {

/// As in rdma, the prefix keeps a driver's names apart from the common ones.
void put_field(RecordList& list, const DriverField& field) {
    const std::string name = "drv_" + std::string(field.name);
    if (const auto* number = std::get_if<std::uint64_t>(&field.value))
        list.put_number(name, *number, field.is_hex);
    else if (const auto* text = std::get_if<std::string_view>(&field.value))
        list.put_text(name, *text);
    else
        list.put_signed(name, std::get<std::int64_t>(field.value));
}

} // namespace

void print_driver_rows(Output& out, const Options& options, const KindInfo& kind, Listing rows) {
    RecordList list(out, options, kind);
    list.print(rows, [&](const Row& row) {
        const std::vector<DriverField> fields = driver_fields(row);
        list.put_fields(row);
        if (const auto subtype = driver_subtype(row))
            list.put_text("subtype", *subtype);
        if (!fields.empty())
            list.fold();
        for (const DriverField& field : fields)
            put_field(list, field);
        if (const auto context = raw_context(row)) {
            list.fold();
            list.put_bytes("data", *context);
        }
    });
}

} // namespace restrack::cli
