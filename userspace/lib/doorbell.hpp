// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <memory>

struct nl_sock;

namespace restrack::detail {

/// A descriptor that turns readable when the module has new events, when any generic netlink
/// family comes or goes, or when it is rung. It doesn't say which, so a notification that an
/// overflow drops does no harm.
class Doorbell {
public:
    Doorbell();

    [[nodiscard]] int descriptor() const noexcept { return either_.get(); }

    void ring() noexcept;
    /// For a caller whom the module doesn't notify.
    void ring_soon() noexcept;
    void silence() noexcept;

    /// Whether the module that was loaded at the start still is.
    [[nodiscard]] bool is_same_module();

private:
    using Socket = std::unique_ptr<nl_sock, void (*)(nl_sock*)>;

    class Descriptor {
    public:
        /// Takes a system call's result.
        explicit Descriptor(int result);
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();

        [[nodiscard]] int get() const noexcept { return number_; }

    private:
        int number_;
    };

    static Socket connect();
    void join(const char* family, const char* group);
    void watch(int descriptor);

    Socket questions_;
    Socket notifications_;
    Descriptor rung_;
    Descriptor timer_;
    Descriptor either_;
    int family_ = 0;
};

} // namespace restrack::detail
