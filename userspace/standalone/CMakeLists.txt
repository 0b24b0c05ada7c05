# SPDX-License-Identifier: GPL-2.0

# It is linked only with simdjson's source. Otherwise this just gives clang-tidy the command.
add_executable(restrack-standalone EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(restrack-standalone PRIVATE restrack-incidents restrack-cli restrack-static)
target_link_options(restrack-standalone PRIVATE -static -s LINKER:--gc-sections)
# Or CMake switches back to shared libraries after the archives that it has to search for.
set_target_properties(restrack-standalone PROPERTIES LINK_SEARCH_START_STATIC ON LINK_SEARCH_END_STATIC ON)
