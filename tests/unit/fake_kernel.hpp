// SPDX-License-Identifier: GPL-2.0
#pragma once

/// @file
/// Replies as the module would send them, written without the library's encoder.

#include "print/rows.hpp"
#include "row_reader.hpp"

#include <restrack/restrack.hpp>

#include <cerrno>
#include <string>
#include <vector>

namespace fake {

template <class T>
std::string bytes_of(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

inline std::string padded(std::string bytes) {
    bytes.resize(NLMSG_ALIGN(bytes.size()));
    return bytes;
}

struct Attributes {
    std::string bytes;

    Attributes& raw(restrack::FieldId field, const std::string& payload) {
        const auto length = static_cast<std::uint16_t>(sizeof(nlattr) + payload.size());
        bytes += padded(bytes_of(nlattr{length, field.id}) + payload);
        return *this;
    }
    Attributes& u32(restrack::FieldId field, std::uint32_t n) { return raw(field, bytes_of(n)); }
    Attributes& u64(restrack::FieldId field, std::uint64_t n) { return raw(field, bytes_of(n)); }
    Attributes& text(restrack::FieldId field, const std::string& s) { return raw(field, s + '\0'); }
    Attributes& flag(restrack::FieldId field) { return raw(field, ""); }

    Attributes& address(restrack::FieldId field, std::string_view text) {
        const restrack::Address address = restrack::Address::parse(text).value();
        const auto octets = address.bytes();
        return raw(field, {reinterpret_cast<const char*>(octets.data()), octets.size()});
    }

    Attributes& nest(restrack::FieldId field, const Attributes& inner) {
        return raw({static_cast<std::uint16_t>(field.id | NLA_F_NESTED)}, inner.bytes);
    }
};

inline Attributes on_rxe0() {
    return Attributes().u32(restrack::field::dev_index, 3).text(restrack::field::dev_name, "rxe0");
}

inline std::string frame(std::uint16_t type, std::uint16_t flags, const std::string& payload) {
    const auto length = static_cast<std::uint32_t>(sizeof(nlmsghdr) + payload.size());
    return padded(bytes_of(nlmsghdr{length, type, flags, 1, 0}) + payload);
}

inline std::string message(const Attributes& attributes) {
    return frame(NLMSG_MIN_TYPE + 9, NLM_F_MULTI, bytes_of(genlmsghdr{}) + attributes.bytes);
}

inline std::string done() {
    return frame(NLMSG_DONE, NLM_F_MULTI, bytes_of(0));
}

inline std::string failed_dump(int code, const std::string& text) {
    return frame(NLMSG_DONE, NLM_F_MULTI | NLM_F_ACK_TLVS,
                 bytes_of(-code) + Attributes().text({NLMSGERR_ATTR_MSG}, text).bytes);
}

class Datagrams final : public restrack::detail::Source {
public:
    explicit Datagrams(std::vector<std::string> datagrams) : datagrams_(std::move(datagrams)) {}

    /// Each has an allocation of its own size, freed by the next call, for sanitizers to watch.
    restrack::detail::Bytes receive() override {
        if (next_ == datagrams_.size())
            throw restrack::Error(EIO, "read past the end of the reply");
        const auto bytes = std::as_bytes(std::span(datagrams_[next_++]));
        current_ = std::vector<std::byte>(bytes.begin(), bytes.end());
        return current_;
    }

private:
    std::vector<std::string> datagrams_;
    std::size_t next_ = 0;
    std::vector<std::byte> current_;
};

inline restrack::Listing listing(restrack::Kind kind, std::vector<std::string> datagrams) {
    return restrack::Listing(std::make_unique<restrack::detail::RowReader>(
        restrack::describe(kind), std::make_unique<Datagrams>(std::move(datagrams))));
}

/// An Output that keeps what it is given.
class Capture {
public:
    restrack::cli::Output out{[this](std::string_view text) { text_ += text; }};

    const std::string& text() {
        out.flush();
        return text_;
    }

private:
    std::string text_;
};

inline restrack::cli::Options text_options() {
    restrack::cli::Options options;
    options.details = true;
    return options;
}

inline restrack::cli::Options json_options(bool pretty = false) {
    restrack::cli::Options options = text_options();
    options.json = true;
    options.pretty = pretty;
    return options;
}

inline std::string printed(restrack::Kind kind, std::vector<std::string> datagrams,
                           const restrack::cli::Options& options = text_options()) {
    Capture screen;
    print_rows(screen.out, options, restrack::describe(kind), listing(kind, std::move(datagrams)));
    return screen.text();
}

} // namespace fake
