// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "parse/batch_reader.hpp"

#include <memory>

using restrack::cli::BatchReader;
using Lines = std::vector<std::string>;

namespace {

/// "LINE:word|word" for each command, and "LINE!message" for each failure.
Lines commands_in(std::string text) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        fmemopen(text.data(), text.size(), "r"), std::fclose);
    BatchReader reader(file.get());
    Lines lines;
    for (bool more = true; more;) {
        std::string line;
        const std::string failure = message_of([&] {
            const auto words = reader.next();
            more = words.has_value();
            for (const std::string& word : words.value_or(Lines()))
                line += (line.empty() ? ':' : '|') + word;
        });
        if (more)
            lines.push_back(std::to_string(reader.line_number()) +
                            (failure.empty() ? line : '!' + failure));
    }
    return lines;
}

} // namespace

TEST_CASE("a batch file reads the same however it was saved") {
    for (const char* text : {"res show\nstatus\n", "res show\r\nstatus\r\n", "res show\rstatus\r",
                             "res show\nstatus", "\uFEFFres show\nstatus\n",
                             "  res\t show  \nstatus# why\n\n\n", "res show # it's \\\nstatus\n"})
        CHECK(commands_in(text) == Lines{"1:res|show", "2:status"});
}

TEST_CASE("blank lines, comments and continued lines keep their numbers") {
    CHECK(commands_in("# first\r\n\r\nres \\\r\n show \\ \r\n qp\r\nstatus\r\n") ==
          Lines{"3:res|show|qp", "6:status"});
}

TEST_CASE("quotes keep spaces and # in a word") {
    CHECK(commands_in("comm 'a #b' \"it's\" ''\n") == Lines{"1:comm|a #b|it's|"});
}

TEST_CASE("a bad line is reported with its number, and the next is still read") {
    CHECK(commands_in("res\ncomm 'open\nstatus\n") ==
          Lines{"1:res", "2!the closing ' is missing", "3:status"});
}

TEST_CASE("a bad file ends with one message") {
    const std::pair<std::string, const char*> cases[] = {
        {{"\xff\xfer\0e\0s\0\n\0", 10}, "UTF-16"},
        {"res \\\n", "ends after a backslash"},
        {std::string(BatchReader::max_command + 1, 'x') + "\nres\n", "too long"},
    };
    for (const auto& [text, cause] : cases) {
        const Lines lines = commands_in(text);
        REQUIRE(lines.size() == 1);
        check_contains(lines[0], cause);
    }
}

TEST_CASE("characters that only look plain are named, unless they are in quotes") {
    check_contains(commands_in("res show qp comm \u201Cst\u201D\n").at(0), "curly quote");
    check_contains(commands_in("res show qp comm st\u00A0\n").at(0), "U+00A0");
    CHECK(commands_in("comm '\u201Cst'\n") == Lines{"1:comm|\u201Cst"});
    CHECK(commands_in("comm job#1 # why\n") == Lines{"1:comm|job#1"});
}

TEST_CASE("a continued command runs whole or not at all") {
    CHECK(commands_in("res \\\n# pid 5 \\\n\n state RTS\nstatus\n") ==
          Lines{"1:res|state|RTS", "5:status"});
    for (const char* middle : {"# why", "pid 5 # why \\", "comm 'open \\"})
        CHECK(commands_in("res \\\n" + std::string(middle) + "\n state RTS\n")
                  .at(0)
                  .starts_with("1!line 2: "));
}
