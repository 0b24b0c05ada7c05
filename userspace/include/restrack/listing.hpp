// SPDX-License-Identifier: GPL-2.0
#pragma once

#include <restrack/export.hpp>
#include <restrack/query.hpp>
#include <restrack/record.hpp>

#include <cstddef>
#include <iterator>
#include <memory>

namespace restrack {

namespace detail {
class RowReader;
}

/// Rows streamed from the kernel, ordered by device and number: a range to go through once.
/// An object that lives through the listing appears exactly once.
///
/// Each listing has its own socket, so listings may be nested, dropped half read, and used on
/// different threads. The module can't be unloaded while one is half read.
class RESTRACK_EXPORT Listing {
public:
    class Iterator {
    public:
        using value_type = Row;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(Listing& listing) noexcept : listing_(&listing) {}

        const Row& operator*() const noexcept { return *listing_->row_; }
        const Row* operator->() const noexcept { return listing_->row_; }
        bool operator==(std::default_sentinel_t) const noexcept { return !listing_->row_; }

        /// @throws Error if the listing fails part-way, so reaching the end means it was whole.
        Iterator& operator++() {
            listing_->advance();
            return *this;
        }
        void operator++(int) { ++*this; }

    private:
        Listing* listing_;
    };

    /// For the library's own use: call list().
    explicit Listing(std::unique_ptr<detail::RowReader> reader);
    Listing(Listing&& other) noexcept;
    Listing& operator=(Listing&& other) noexcept;
    ~Listing();

    [[nodiscard]] Iterator begin() noexcept { return Iterator(*this); }
    [[nodiscard]] static std::default_sentinel_t end() noexcept { return {}; }

    /// Once a listing of the log has reached its end, the seq from which a Monitor goes on.
    [[nodiscard]] std::optional<std::uint64_t> next_seq() const noexcept;

    /// Once a listing of the log has reached its end: if the module has dropped events that might
    /// have matched, the time of the latest. Nothing if the listing was whole.
    [[nodiscard]] std::optional<Timestamp> whole_since() const noexcept;

private:
    void advance();

    std::unique_ptr<detail::RowReader> reader_;
    const Row* row_ = nullptr;
};

/// Start a listing.
/// @throws Error if the module isn't loaded or refuses the query.
[[nodiscard]] RESTRACK_EXPORT Listing list(const Query& query);

} // namespace restrack
