// SPDX-License-Identifier: GPL-2.0

#include "snapshot.hpp"

#include "cursor.hpp"
#include "print/json_members.hpp"
#include "print/json_printer.hpp"
#include "print/timestamp.hpp"

#include <restrack/monitor.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace restrack::cli {
namespace {

class ListedLines {
public:
    ListedLines(Output& out, std::string_view host, std::string_view after)
        : json(out, false), host_(host), after_(after) {}

    template <class PutFields>
    void put(std::string_view object, PutFields put_fields) {
        json.begin_object();
        put_text(json, "event", "listed");
        put_text(json, "time", timestamp_text(time_now()));
        put_text(json, "object", object);
        put_fields();
        put_text(json, "host", host_);
        put_text(json, "after", after_);
        json.end_object();
        json.output().put('\n');
        json.restart();
    }

    Json json;

private:
    std::string_view host_, after_;
};

std::string first_word_of(const std::filesystem::path& path) {
    std::string word;
    std::ifstream(path) >> word;
    return word;
}

/// The module tells of GIDs only as they come and go, and of LIDs only in paths.
void put_addresses_of(ListedLines& lines, const Row& port) {
    const std::filesystem::path folder = fmt::format(
        "/sys/class/infiniband/{}/ports/{}", port.text(field::dev_name), port.number(field::port));
    const std::uint64_t lid = std::strtoul(first_word_of(folder / "lid").c_str(), nullptr, 0);
    std::error_code gone;
    std::vector<Address> seen{*Address::parse("::"), *Address::parse("fe80::")};

    for (const auto& entry : std::filesystem::directory_iterator(folder / "gids", gone)) {
        const std::optional<Address> gid = Address::parse(first_word_of(entry.path()));
        if (!gid || std::ranges::count(seen, *gid) != 0)
            continue;
        seen.push_back(*gid);
        lines.put("gid", [&] {
            put_text(lines.json, "ifname", port.text(field::dev_name));
            put_number(lines.json, "port", port.number(field::port));
            put_text(lines.json, "src-gid", gid->to_string());
            if (lid != 0)
                put_number(lines.json, "slid", lid);
        });
    }
}

} // namespace

void put_addresses(Output& out, std::string_view host, std::string_view after) {
    ListedLines lines(out, host, after);
    for (const Row& port : list(Query(Kind::port)))
        put_addresses_of(lines, port);
}

void put_snapshot(Output& out, std::string_view host, std::string_view after) {
    put_addresses(out, host, after);
    ListedLines lines(out, host, after);

    // Only the fields that an event may have.
    std::vector<Column> columns;
    for (const Column& column : describe(Kind::qp).columns)
        if (describe(Kind::event).find(column.field))
            columns.push_back(column);
    JsonPrinter fields(lines.json, columns);
    for (const Row& qp : list(Query(Kind::qp).detail().where_in(field::rqpn, Range{.min = 1})))
        // Without privilege, a caller gets no events of the others' QPs, and no last-seq.
        if (geteuid() == 0 || qp.has(field::last_seq) || qp.get(field::uid) == getuid())
            lines.put("qp", [&] { fields.print(qp); });
}

std::string first_cursor() {
    for (const Row& event : list(Query(Kind::event)))
        if (const auto cursor = Cursor::parse(event.text(field::cursor)))
            return Cursor{cursor->load, 0}.text();
    // No load has this cursor, so the answer starts with a `lost` event that has one of its own.
    const Query nothing = Query(Kind::event).where(field::seq, 0);
    for (const Row& lost : Monitor::after(nothing, "000000000000000000000000-0").read())
        return std::string(lost.text(field::cursor));
    return {};
}

} // namespace restrack::cli
