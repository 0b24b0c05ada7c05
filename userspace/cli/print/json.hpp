// SPDX-License-Identifier: GPL-2.0
#pragma once

#include "escape.hpp"
#include "output.hpp"

#include <rapidjson/prettywriter.h>

namespace restrack::cli {

/// An Output as RapidJSON wants its streams.
struct JsonStream {
    using Ch = char;
    Output& out;

    void Put(char letter) { out.put(letter); }
    void Flush() {}
};

/// Streams one JSON value, compact or indented. It is pure ASCII, so it is valid UTF-8 and safe
/// in a terminal whatever the strings hold.
class Json {
public:
    Json(Output& out, bool pretty) : out_(out), stream_{out}, writer_(stream_), pretty_(pretty) {}

    void begin_object() { pretty_ ? writer_.StartObject() : compact().StartObject(); }
    void end_object() { pretty_ ? writer_.EndObject() : compact().EndObject(); }
    void begin_array() { pretty_ ? writer_.StartArray() : compact().StartArray(); }
    void end_array() { pretty_ ? writer_.EndArray() : compact().EndArray(); }

    /// After a whole value, so that another may follow.
    void restart() { writer_.Reset(stream_); }

    void key(std::string_view name) { string(name); }
    void boolean(bool value) { raw().put(value ? "true" : "false"); }
    void number(std::uint64_t value) { raw().put_number(value); }

    void string(std::string_view text) {
        raw();
        put_quoted(text);
    }

    /// Starts the next key or value, which the caller then writes as valid JSON.
    Output& raw() {
        writer_.separate(pretty_);
        return out_;
    }

    /// Writes a string where a value has been started.
    void put_quoted(std::string_view text) {
        out_.put('"');
        if (!out_.put_if_plain(text))
            put_escaped(text);
        out_.put('"');
    }

    [[nodiscard]] Output& output() const { return out_; }
    [[nodiscard]] bool is_pretty() const { return pretty_; }

private:
    using Compact = rapidjson::Writer<JsonStream>;

    struct Writer : rapidjson::PrettyWriter<JsonStream> {
        using PrettyWriter::PrettyWriter;

        void separate(bool pretty) {
            pretty ? PrettyPrefix(rapidjson::kStringType) : Prefix(rapidjson::kStringType);
        }
    };

    Compact& compact() { return writer_; }
    void put_escaped(std::string_view text);

    Output& out_;
    JsonStream stream_;
    Writer writer_;
    bool pretty_;
};

} // namespace restrack::cli
