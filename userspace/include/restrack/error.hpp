// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>

#include <stdexcept>
#include <string>

namespace restrack {

/// Every failure of the library. what() names the cause, in the kernel's words where it gave any.
class RESTRACK_EXPORT Error : public std::runtime_error {
public:
    Error(int code, const std::string& message, bool from_kernel = false);
    ~Error() override;

    /// An errno value. ENOENT means that the module isn't loaded, ENODEV that there is no such
    /// device, EPERM that the request needs CAP_NET_ADMIN, and EPROTO that a reply made no sense.
    [[nodiscard]] int code() const noexcept { return code_; }

    /// The text of the kernel's extended acknowledgement, or "" if there was none.
    [[nodiscard]] const char* kernel_text() const noexcept { return from_kernel_ ? what() : ""; }

private:
    int code_;
    bool from_kernel_;
};

} // namespace restrack
