# SPDX-License-Identifier: GPL-2.0
#
# Programs written against release 0.1.0, which the selftest `released` runs.

set(release ${CMAKE_CURRENT_SOURCE_DIR}/0.1.0)

# Today's library without symbol versions, as 0.1.0 was. abidiff needs it too: it doesn't compare
# the types of two functions whose versions differ.
add_library(restrack-unversioned SHARED $<TARGET_OBJECTS:restrack-objects>)
pkg_check_modules(libnl REQUIRED IMPORTED_TARGET libnl-genl-3.0)
target_link_libraries(restrack-unversioned PRIVATE PkgConfig::libnl)
set_target_properties(restrack-unversioned PROPERTIES
  OUTPUT_NAME restrack SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The release's example, built again from its source.
add_executable(released-example-rebuilt ${release}/list_qps.cpp)
target_link_libraries(released-example-rebuilt PRIVATE restrack-shared)

# The same as it was built then: with the release's headers, and asking for no symbol version.
# At run time it loads today's library.
file(ARCHIVE_EXTRACT INPUT ${release}/headers.tar.gz DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
add_executable(released-example-binary ${release}/list_qps.cpp)
target_include_directories(released-example-binary SYSTEM PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/userspace/include)
target_link_libraries(released-example-binary PRIVATE restrack-unversioned)
add_dependencies(released-example-binary restrack-shared)
set_target_properties(released-example-binary PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $<TARGET_FILE_DIR:restrack-shared>)
