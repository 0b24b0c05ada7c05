// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "failure.hpp"
#include "parse/numbers.hpp"
#include "record/folder.hpp"
#include "record/lines.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <set>

using namespace restrack::cli;
namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t limit = 1'000'000;

struct Scratch {
    std::string path = fs::temp_directory_path() / "restrack-XXXXXX";

    Scratch() { REQUIRE(mkdtemp(path.data())); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    [[nodiscard]] std::set<fs::path> files() const { return {fs::directory_iterator(path), {}}; }

    [[nodiscard]] std::vector<std::string> lines() const {
        std::vector<std::string> all;
        for (const fs::path& name : files()) {
            std::ifstream file(name);
            for (std::string line; std::getline(file, line);)
                all.push_back(line);
        }
        return all;
    }
};

std::string line_of(std::uint64_t seq, std::string_view event, std::string_view object) {
    return fmt::format(R"({{"seq":{},"time":"2025-03-09T14:05:07.250000Z","event":"{}",)"
                       R"("object":"{}","comm":"{:x>400}","cursor":"abc-{}","host":"h"}})"
                       "\n",
                       seq, event, object, R"(\"event\":\"error\")", seq);
}

} // namespace

TEST_CASE("a recording keeps its limit, and accounts for every event") {
    const Scratch scratch;
    std::mt19937 random(1);
    std::uint64_t seq = 0;
    std::size_t errors = 0;
    for (int restart = 0; restart < 12; ++restart) {
        Folder folder(scratch.path, limit);
        REQUIRE(folder.cursor() == (seq == 0 ? "" : Cursor{"abc", seq}.text()));
        std::string batch;
        for (auto count = random() % 1500 + 1; count != 0; --count) {
            const auto dice = random() % 100;
            errors += dice == 0 ? 1 : 0;
            batch += line_of(++seq,
                             dice == 0   ? "error"
                             : dice < 30 ? "failed"
                                         : "create",
                             dice % 2 != 0 ? "qp" : "mr");
        }
        folder.append(batch, "h");

        std::uint64_t size = 0;
        for (const fs::path& file : scratch.files())
            size += fs::file_size(file);
        REQUIRE(size <= limit);
    }

    std::uint64_t accounted = 0;
    for (const std::string& line : scratch.lines()) {
        const std::string_view event = text_in(line, "event");
        errors -= event == "error" ? 1 : 0;
        accounted += event == "lost" ? std::stoull(line.substr(line.find("count\":") + 7))
                                     : event != "recording";
    }
    CHECK(errors == 0);
    CHECK(accounted == seq);
}

TEST_CASE("when only errors are left, the oldest go") {
    const Scratch scratch;
    Folder folder(scratch.path, limit);
    for (std::uint64_t seq = 1; seq <= 4000; ++seq)
        folder.append(line_of(seq, "error", "qp"), "h");
    const std::vector<std::string> lines = scratch.lines();
    CHECK(lines.back() + '\n' == line_of(4000, "error", "qp"));
    CHECK(lines.size() > 1200);
    CHECK(lines.size() < 2000);
}

TEST_CASE("a limit that is lowered holds from the next line on") {
    const Scratch scratch;
    std::string batch;
    for (std::uint64_t seq = 1; seq <= 4000; ++seq)
        batch += line_of(seq, "create", "mr");
    Folder(scratch.path, 10 * limit).append(batch.substr(0, batch.rfind('{')), "h");
    Folder(scratch.path, limit).append(batch.substr(batch.rfind('{')), "h");
    CHECK(scratch.lines().size() < 2000);
}

TEST_CASE("a crash during thinning leaves no event twice") {
    const Scratch scratch;
    const std::string error = line_of(2, "error", "qp");
    std::ofstream(scratch.path + "/0000000001.all.jsonl") << line_of(1, "create", "mr") << error;
    std::ofstream(scratch.path + "/0000000001-0000000001.connections.jsonl") << error;
    std::ofstream(scratch.path + "/.thinning") << error;
    std::ofstream(scratch.path + "/0000000002.all.jsonl") << "{\"event\":\"rec";
    std::ofstream(scratch.path + "/notes.txt") << "mine\n";
    CHECK(Folder(scratch.path, limit).cursor() == "abc-2");
    CHECK(scratch.lines() == std::vector<std::string>{error.substr(0, error.size() - 1), "mine"});
}

TEST_CASE("sizes are in powers of 1000, or with an i in powers of 1024") {
    CHECK(parse_size("1G") == 1'000'000'000);
    CHECK(parse_size("500mb") == 500'000'000);
    CHECK(parse_size("2GiB") == 2ULL << 30);
    CHECK(parse_size("4096") == 4096);
    for (const char* text : {"", "G", "1X", "-1M", "1.5G", "99999999999T"})
        CHECK_THROWS_AS(parse_size(text), Failure);
}
