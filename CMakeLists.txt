# SPDX-License-Identifier: GPL-2.0
#
# User space and its tests. The module is built by kbuild: see Kbuild.

cmake_minimum_required(VERSION 3.20)

file(STRINGS VERSION restrack_version LIMIT_COUNT 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS VERSION)
project(restrack VERSION ${restrack_version} LANGUAGES C CXX)

option(RESTRACK_TESTS "Build the tests, their workloads and the benchmarks" ON)
option(RESTRACK_FUZZ "Build the fuzzers, with sanitizers. Needs clang: see tests/fuzz/run" OFF)
option(RESTRACK_WERROR "Treat compiler warnings as errors" ON)
option(RESTRACK_MANUAL "Build the manual pages. Needs pandoc, and Python with PyYAML" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -Wextra $<$<BOOL:${RESTRACK_WERROR}>:-Werror>)

if(RESTRACK_FUZZ)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -gline-tables-only -D_GLIBCXX_ASSERTIONS
    -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/ignorelist)
  add_link_options(${sanitizers})
endif()

include(GNUInstallDirs)
include(cmake/units.cmake)
find_package(PkgConfig REQUIRED)

set(parts userspace)
if(RESTRACK_TESTS)
  enable_testing()
  list(APPEND parts tests/unit tests/released tests/workloads tests/bench)
endif()
if(RESTRACK_TESTS OR RESTRACK_FUZZ)
  list(APPEND parts tests/fuzz)
endif()
foreach(part IN LISTS parts)
  file(GLOB listfile CONFIGURE_DEPENDS ${part}/CMakeLists.txt)
  if(listfile)
    add_subdirectory(${part})
  endif()
endforeach()

include(cmake/install.cmake)
