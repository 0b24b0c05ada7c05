// SPDX-License-Identifier: GPL-2.0

#include "host_name.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <functional>

namespace restrack::cli {

std::string host_name() {
    utsname names{};
    uname(&names);
    std::string name = names.nodename;
    std::ranges::replace_if(name, std::not_fn(suits_a_host_name), '_');
    return name;
}

} // namespace restrack::cli
