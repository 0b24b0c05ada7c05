// SPDX-License-Identifier: GPL-2.0

// fmt's own code, compiled once. Debian has no archive of it; its shared library would slow the
// tool's start, and its header-only mode takes seconds in every file that formats.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace restrack::cli {

/// Taking its address emits the one function that fmt::format() calls.
std::string (*emit_vformat)(fmt::string_view, fmt::format_args) = fmt::vformat;

} // namespace restrack::cli
