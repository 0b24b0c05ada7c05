// SPDX-License-Identifier: GPL-2.0
// Holds as many objects of one kind as each line of its input says, and echoes the line when done.
#include "program.hpp"
#include "verbs.hpp"

#include <iostream>

namespace {

void hold(const bench::Arguments& arguments) {
    bench::Device device;
    std::vector<bench::Owned<void>> objects;

    for (std::size_t wanted = 0; std::cin >> wanted;) {
        while (objects.size() < wanted)
            objects.push_back(device.create(arguments[0]));
        objects.resize(wanted);
        std::cout << wanted << std::endl;
    }
}

} // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, 1, "KIND", hold);
}
