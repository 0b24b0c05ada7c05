// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>
#include <restrack/record.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace restrack {

namespace detail {
struct StatusData;
}

/// A place in the kernel that the module watches. It lasts as long as its Status.
class RESTRACK_EXPORT Hook : public Record {
public:
    /// The function or tracepoint.
    [[nodiscard]] std::string_view name() const noexcept;
    [[nodiscard]] HookState state() const noexcept;
    /// What is lost without it.
    [[nodiscard]] std::string_view feature() const noexcept;
};

/// The module's health at one moment. It owns its values, and is cheap to copy.
class RESTRACK_EXPORT Status : public Record {
public:
    /// For the library's own use: call status().
    explicit Status(std::shared_ptr<const detail::StatusData> data) noexcept;

    /// Nothing if the module didn't send the field.
    template <class T>
    [[nodiscard]] std::optional<T> get(StatusField<T> field) const noexcept {
        return typed<T>(field);
    }

    [[nodiscard]] std::span<const Hook> hooks() const noexcept;

private:
    std::shared_ptr<const detail::StatusData> data_;
};

/// Ask the module how it is.
/// @throws Error if it isn't loaded.
[[nodiscard]] RESTRACK_EXPORT Status status();

/// The library's version, such as "1.2.0". The module's is status_field::version.
RESTRACK_EXPORT std::string_view version() noexcept;

} // namespace restrack
