# SPDX-License-Identifier: GPL-2.0

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(RESTRACK_FUZZ)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Never built, but it gives clang-tidy the compile command.
    add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE restrack-internals)
endforeach()
