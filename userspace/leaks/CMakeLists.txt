# SPDX-License-Identifier: GPL-2.0

find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(restrack-leaks ${sources})
target_link_libraries(restrack-leaks PRIVATE
  restrack-cli restrack::restrack PkgConfig::libdw Threads::Threads)
install(TARGETS restrack-leaks)
