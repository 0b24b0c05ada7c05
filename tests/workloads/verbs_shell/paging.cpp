// SPDX-License-Identifier: GPL-2.0
// Taking pages away from under on-demand MRs.

#include "commands.h"

#include <sys/mman.h>

#include <bit>

namespace verbs_shell {
namespace {

// discard address= length=
Reply discard_pages(Request& request) {
    check(madvise(std::bit_cast<void*>(request.number<std::uint64_t>("address")),
                  request.number<std::size_t>("length"), MADV_DONTNEED));
    return {};
}

const Commands paging_commands{{"discard", discard_pages}};

} // namespace
} // namespace verbs_shell
