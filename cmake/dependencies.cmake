# SPDX-License-Identifier: GPL-2.0

option(RESTRACK_STATIC "Link librestrack, libnl, ncurses and the C++ runtime into the programs, which then start faster" ON)

pkg_check_modules(libnl REQUIRED IMPORTED_TARGET libnl-genl-3.0)
find_package(fmt REQUIRED)
# Headers only: userspace/cli/print/fmt_code.cpp holds its code.
get_target_property(fmt_headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/prettywriter.h REQUIRED)

# What a program that links librestrack.a needs with it. Not every distribution has archives.
add_library(restrack-runtime INTERFACE)
find_library(LIBNL_ARCHIVE libnl-3.a HINTS ${libnl_LIBRARY_DIRS})
find_library(LIBNL_GENL_ARCHIVE libnl-genl-3.a HINTS ${libnl_LIBRARY_DIRS})
if(RESTRACK_STATIC AND LIBNL_ARCHIVE AND LIBNL_GENL_ARCHIVE)
  target_link_libraries(restrack-runtime INTERFACE
    ${LIBNL_GENL_ARCHIVE} ${LIBNL_ARCHIVE} -pthread)
  # Not for a program that loads a C++ library, which brings a runtime of its own.
  target_link_libraries(restrack-runtime INTERFACE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:RESTRACK_SHARED_CXX>>>:-static-libstdc++;-static-libgcc>")
else()
  target_link_libraries(restrack-runtime INTERFACE PkgConfig::libnl)
endif()

# Only top needs ncurses, and every command would wait for its shared libraries to load.
pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncursesw)
add_library(restrack-curses INTERFACE)
find_library(NCURSES_ARCHIVE libncursesw.a HINTS ${ncurses_LIBRARY_DIRS})
find_library(TINFO_ARCHIVE libtinfo.a HINTS ${ncurses_LIBRARY_DIRS})
if(RESTRACK_STATIC AND NCURSES_ARCHIVE AND TINFO_ARCHIVE)
  target_compile_options(restrack-curses INTERFACE ${ncurses_CFLAGS})
  target_link_libraries(restrack-curses INTERFACE
    ${NCURSES_ARCHIVE} ${TINFO_ARCHIVE} ${CMAKE_DL_LIBS})
else()
  target_link_libraries(restrack-curses INTERFACE PkgConfig::ncurses)
endif()

# Each of these is for one part only: see add_part().
find_package(prometheus-cpp CONFIG QUIET)
find_package(simdjson QUIET)
pkg_check_modules(libarchive IMPORTED_TARGET libarchive)
pkg_check_modules(libdw IMPORTED_TARGET libdw libelf)
pkg_check_modules(libibverbs IMPORTED_TARGET libibverbs)
find_program(PANDOC pandoc)

set(RESTRACK_SIMDJSON_SOURCE "" CACHE FILEPATH
  "simdjson's singleheader/simdjson.cpp, to build restrack-standalone. Distributions have no archive of it")
add_library(restrack-readers INTERFACE)
if(RESTRACK_SIMDJSON_SOURCE)
  add_library(simdjson-archive STATIC ${RESTRACK_SIMDJSON_SOURCE})
  target_compile_definitions(simdjson-archive PUBLIC SIMDJSON_THREADS_ENABLED=1)
  target_compile_options(simdjson-archive PRIVATE -w)
  target_link_libraries(restrack-readers INTERFACE simdjson-archive
    libarchive.a libbz2.a liblzma.a libz.a libzstd.a)
elseif(simdjson_FOUND AND libarchive_FOUND)
  target_link_libraries(restrack-readers INTERFACE simdjson::simdjson PkgConfig::libarchive)
endif()
