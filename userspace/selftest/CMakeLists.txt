# SPDX-License-Identifier: GPL-2.0

# All of restrack-selftest but main(), so that the tests can link it. It shares the tool's tables.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(restrack-trials STATIC ${sources})
target_include_directories(restrack-trials PUBLIC ..)
target_link_libraries(restrack-trials PUBLIC restrack-cli PkgConfig::libibverbs)

add_executable(restrack-selftest main.cpp)
target_link_libraries(restrack-selftest PRIVATE restrack-trials)
if(RESTRACK_STATIC)
  # Not the archive: it brings a copy of libnl, and libibverbs loads another.
  target_link_libraries(restrack-selftest PRIVATE restrack-objects PkgConfig::libnl)
else()
  target_link_libraries(restrack-selftest PRIVATE restrack-shared)
endif()
install(TARGETS restrack-selftest)
