// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Rows about owners, for the tests of the views and the exporter.

#include "fake_kernel.hpp"

#include <restrack/usage.hpp>

namespace fake {

using Rows = std::vector<Attributes>;

inline restrack::Listing listing_of(restrack::Kind kind, const Rows& rows) {
    std::string datagram;
    for (const Attributes& row : rows)
        datagram += message(row);
    return listing(kind, {datagram + done()});
}

inline Attributes on_device(std::uint32_t index) {
    namespace field = restrack::field;
    return Attributes()
        .u32(field::dev_index, index)
        .text(field::dev_name, "rxe" + std::to_string(index));
}

/// The usage of a process called "job".
inline Attributes process(std::uint32_t pid, const std::string& cgroup, std::uint64_t mrs,
                          std::uint32_t device = 0) {
    namespace field = restrack::field;
    return on_device(device)
        .u32(field::owner_id, pid)
        .u32(field::pid, pid)
        .text(field::comm, "job")
        .u32(field::uid, pid % 2)
        .text(field::cgroup, cgroup)
        .u64(field::mr_count, mrs);
}

inline Attributes consumer(std::uint32_t id, const std::string& name) {
    namespace field = restrack::field;
    return on_device(0)
        .u32(field::owner_id, id)
        .text(field::comm, name)
        .flag(field::kernel)
        .u64(field::qp_count, 1);
}

inline std::vector<restrack::Usage> owners_of(const Rows& rows) {
    return owners(listing_of(restrack::Kind::usage, rows));
}

} // namespace fake
