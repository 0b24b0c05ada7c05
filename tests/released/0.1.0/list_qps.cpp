// SPDX-License-Identifier: GPL-2.0

// Lists the machine's QPs with their owners, or with an argument those of one device.

#include <restrack/restrack.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    namespace field = restrack::field;

    restrack::Query query(restrack::Kind::qp);
    if (argc > 1)
        query.device(argv[1]);

    for (const restrack::Row& qp : restrack::list(query)) {
        std::cout << qp.text(field::dev_name) << " QP " << qp.number(field::lqpn);
        if (const std::optional<restrack::QpState> state = qp.get(field::qp_state))
            std::cout << " in " << restrack::name_of(field::qp_state, *state);

        // A process can put anything in its name, terminal escapes too.
        std::cout << " belongs to ";
        for (const char letter : qp.text(field::comm))
            std::cout << (letter >= ' ' && letter <= '~' ? letter : '?');

        if (const auto pid = qp.get(field::pid))
            std::cout << " (pid " << *pid << ")\n";
        else
            std::cout << " (kernel)\n";
    }
    return 0;
} catch (const restrack::Error& error) {
    std::cerr << "restrack-example: " << error.what() << '\n';
    return 1;
}
