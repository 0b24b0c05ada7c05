// SPDX-License-Identifier: GPL-2.0

#include "report.hpp"

#include "apart.hpp"
#include "archive_writer.hpp"
#include "commands/status.hpp"
#include "failure.hpp"
#include "layout.hpp"
#include "print/rows.hpp"
#include "print/timestamp.hpp"
#include "read/inputs.hpp"
#include "read/live.hpp"
#include "record/folder.hpp"
#include "record/host_name.hpp"
#include "record/snapshot.hpp"
#include "show/incidents.hpp"

#include <restrack/status.hpp>

#include <fcntl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <fstream>
#include <set>

namespace restrack::history {
namespace {

namespace fs = std::filesystem;
using Work = std::function<void(cli::Output&)>;

/// A report is wanted most when a device hangs.
constexpr std::chrono::seconds time_for_a_part{60};
/// Of the recorder's files, before they are compressed.
constexpr std::uintmax_t most_recorded = 256'000'000;

constexpr std::string_view commands[][2] = {
    {"check.json", "check"},
    {"devices.json", "resource"},
    {"owners.json", "ps"},
    {"port-counters.json", "statistic show"},
    {"qp-counters.json", "statistic qp show"},
};

cli::Options json_in_detail() {
    cli::Options options;
    options.json = options.details = true;
    return options;
}

void put_command(cli::Output& out, std::string_view line) {
    std::vector<std::string_view> words;
    for (; !line.empty(); line.remove_prefix(std::min(words.back().size() + 1, line.size())))
        words.push_back(line.substr(0, line.find(' ')));
    cli::parse_command(cli::Words(words), json_in_detail())(out);
}

/// The command would fail for a disabled hook, which is when a report most needs this.
void put_status(cli::Output& out) {
    cli::print_status(out, json_in_detail(), status());
}

/// The fields that need privilege are the keys and addresses.
void put_rows(cli::Output& out, KindInfo kind) {
    std::vector<Column> columns(kind.columns.begin(), kind.columns.end());
    std::erase_if(columns, [](const Column& column) { return column.is(Column::admin); });
    kind.columns = columns;
    cli::print_rows(out, json_in_detail(), kind, list(Query(kind.kind).detail()));
}

/// Nothing for a file that isn't there, as drivers differ.
void put_first_line(cli::Output& out, const fs::path& file) {
    std::string line;
    if (std::getline(std::ifstream(file), line))
        out.put(fmt::format("{}: {}\n", file.string(), line));
}

void put_versions(cli::Output& out) {
    utsname names{};
    uname(&names);
    out.put(fmt::format("time: {}\nrestrack: {}\nkernel: {} {} {}\n",
                        cli::timestamp_text(cli::time_now()), version(), names.release,
                        names.version, names.machine));
    for (const char* file : {"/etc/os-release", "/proc/sys/kernel/tainted",
                             "/sys/module/restrack/version", "/sys/module/ib_core/taint"})
        put_first_line(out, file);
    std::error_code no_devices;
    for (const fs::path& device : fs::directory_iterator("/sys/class/infiniband", no_devices))
        for (const char* file :
             {"fw_ver", "hca_type", "board_id", "node_guid", "device/driver/module/version"})
            put_first_line(out, device / file);
}

class Report {
public:
    Report(int descriptor, const std::string& name) : archive_(descriptor, name) {}

    void write() {
        add_events();
        add_state("versions.txt", put_versions);
        add_state("status.json", put_status);
        for (const auto& [name, line] : commands)
            add_state(name, [line = line](cli::Output& out) { put_command(out, line); });
        for (const KindInfo& kind : kinds())
            if (kind.is_object || kind.kind == Kind::port || kind.kind == Kind::tally)
                add_state(fmt::format("{}.json", kind.name),
                          [&kind](cli::Output& out) { put_rows(out, kind); });
        add_state("gids.jsonl", [](cli::Output& out) {
            cli::put_addresses(out, cli::host_name(), cli::first_cursor());
        });
        for (const bool is_json : {true, false})
            add_state(is_json ? "why.json" : "why.txt",
                      [this, is_json](cli::Output& out) { put_verdicts(out, is_json); });
        if (!problems_.empty())
            archive_.add_text(state_path("problems.txt"), problems_);
        archive_.finish();
    }

private:
    std::string state_path(std::string_view name) const {
        return fmt::format("{}/{}/{}", folder_, report_state, name);
    }

    void note_problem(std::string_view part, std::string_view problem) {
        const std::string line = fmt::format("{} is left out: {}", part, problem);
        cli::report(line);
        problems_ += line + '\n';
    }

    void add_state(std::string_view name, const Work& work) {
        const cli::Printout printout = cli::run_apart(work, time_for_a_part);
        if (printout.problem.empty())
            archive_.add_file(state_path(name), fileno(printout.file.get()));
        else
            note_problem(name, printout.problem);
    }

    void add_events() {
        add_recording();
        for (const bool with_listing : {true, false}) {
            log_ = cli::run_apart([=](cli::Output& out) { put_log(out, with_listing); },
                                  time_for_a_part);
            if (log_->problem.empty())
                return add_events("log.jsonl", fileno(log_->file.get()));
            if (!log_->is_late)
                break;
        }
        if (event_paths_.empty())
            cli::fail("{}", log_->problem);
        note_problem("the module's log", log_->problem);
    }

    void add_events(const std::string& name, int descriptor) {
        archive_.add_file(folder_ + '/' + name, descriptor);
        event_paths_.push_back(fmt::format("/proc/self/fd/{}", descriptor));
    }

    /// The newest files first. They stay open, as the recorder may thin them meanwhile.
    void add_recording() {
        std::error_code unreadable;
        std::set<fs::path, std::greater<>> paths;
        for (const fs::path& path : fs::directory_iterator(cli::Folder::usual_path, unreadable))
            if (path.extension() == ".jsonl")
                paths.insert(path);
        if (unreadable && unreadable != std::errc::no_such_file_or_directory)
            note_problem(cli::Folder::usual_path, unreadable.message());

        std::uintmax_t size = 0;
        for (const fs::path& path : paths) {
            try {
                size += recorded_.emplace_back(path, O_RDONLY).size();
            } catch (const cli::Failure& failure) {
                note_problem(path.string(), failure.what());
                continue;
            }
            if (size > most_recorded && recorded_.size() > 1)
                return note_problem(path.string(),
                                    "it and the older files would make the report too large");
            add_events(path.filename(), recorded_.back().descriptor());
        }
    }

    void put_verdicts(cli::Output& out, bool is_json) const {
        History history;
        read_paths(history,
                   std::vector<std::string_view>(event_paths_.begin(), event_paths_.end()));
        history.put_in_order();
        cli::Options options;
        options.json = is_json;
        cli::Words none({});
        print_incidents(out, options, cli::parse_inquiry(none), history);
    }

    ArchiveWriter archive_;
    std::string folder_ = std::string(report_prefix) + cli::host_name();
    std::string problems_;
    std::list<cli::File> recorded_;
    std::optional<cli::Printout> log_;
    std::vector<std::string> event_paths_;
};

} // namespace

void write_report(const std::string& path) {
    if (path == "-" && isatty(STDOUT_FILENO) != 0)
        cli::fail("an archive is not for a terminal: name a file");
    if (path == "-")
        return Report(STDOUT_FILENO, "the output").write();

    // It names every user's programs.
    const cli::File file(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    try {
        Report(file.descriptor(), path).write();
    } catch (const std::exception&) {
        unlink(path.c_str());
        throw;
    }
}

} // namespace restrack::history
