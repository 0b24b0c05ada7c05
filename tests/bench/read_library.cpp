// SPDX-License-Identifier: GPL-2.0
// Reads MRs through the library.
//   all       prints the rows, the sum of their lengths, and the nanoseconds taken
//   summary   prints the instructions in one summary
//   lookup    prints the instructions in fetching MR number N
//   owner     prints the instructions in fetching the one MR of process N
#include "program.hpp"

#include <restrack/restrack.hpp>

#include <iostream>

namespace {

constexpr std::uint64_t requests = 500;

void read_all() {
    const std::uint64_t start = bench::now_ns();
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
    for (const restrack::Row& row : restrack::list(restrack::Query(restrack::Kind::mr))) {
        rows++;
        bytes += row.get(restrack::field::mrlen).value();
    }
    std::cout << rows << ' ' << bytes << ' ' << bench::now_ns() - start << '\n';
}

void read_one_row(const restrack::Query& query) {
    std::cout << bench::instructions_per_call(requests, [&] {
        int rows = 0;
        for ([[maybe_unused]] const restrack::Row& row : restrack::list(query))
            rows++;
        if (rows != 1)
            throw std::runtime_error(std::to_string(rows) + " rows instead of one");
    }) << '\n';
}

void read_library(const bench::Arguments& arguments) {
    using restrack::Kind;
    using restrack::Query;

    if (arguments[0] == "all")
        read_all();
    else if (arguments[0] == "summary")
        read_one_row(Query(Kind::summary));
    else if (arguments[0] == "lookup")
        read_one_row(Query(Kind::mr).where(restrack::field::mrn, std::stoul(arguments[1])));
    else if (arguments[0] == "owner")
        read_one_row(Query(Kind::mr).where(restrack::field::pid, std::stoul(arguments[1])));
    else
        throw std::invalid_argument("unknown request " + arguments[0]);
}

} // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, 2, "all|summary|lookup|owner N", read_library);
}
