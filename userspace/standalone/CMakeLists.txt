# SPDX-License-Identifier: GPL-2.0

# It is linked only with simdjson's source. Otherwise this just gives clang-tidy the command.
add_executable(restrack-standalone EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(restrack-standalone PRIVATE restrack-incidents restrack-cli restrack-static)
target_link_options(restrack-standalone PRIVATE -static -s LINKER:--gc-sections)
