// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace verbs_shell {

/// One line of input: a command, then NAME=VALUE arguments.
/// A missing or malformed argument throws std::invalid_argument.
class Request {
public:
    explicit Request(const std::string& line);

    [[nodiscard]] const std::string& command() const { return command_; }
    [[nodiscard]] bool has(std::string_view name) const { return arguments_.contains(name); }

    const std::string& text(std::string_view name);

    /// An argument in hexadecimal.
    std::string bytes(std::string_view name);

    template <typename Number = std::uint32_t>
    Number number(std::string_view name) {
        return static_cast<Number>(parse_number(name));
    }

    template <typename Number>
    Number number(std::string_view name, Number fallback) {
        return has(name) ? number<Number>(name) : fallback;
    }

    /// Throws for an argument that no one read, so that a misspelt one can't weaken a test.
    void check_all_read() const;

private:
    std::uint64_t parse_number(std::string_view name);

    std::string command_;
    std::map<std::string, std::string, std::less<>> arguments_;
    std::set<std::string_view> read_;
};

} // namespace verbs_shell
