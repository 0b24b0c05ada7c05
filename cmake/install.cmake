# SPDX-License-Identifier: GPL-2.0
#
# What `cmake --install` installs, but for the optional parts. The packages are made of this.

include(CMakePackageConfigHelpers)

set(made ${PROJECT_BINARY_DIR}/to-install)
set(data ${CMAKE_INSTALL_DATADIR}/restrack)

# The programs
install(TARGETS restrack)
install(FILES userspace/completion/restrack.bash RENAME restrack
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY fleet DESTINATION ${data} USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

install_unit(userspace/cli/restrack-record.service)

# The library
install(TARGETS restrack-shared EXPORT restrack INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY userspace/include/restrack TYPE INCLUDE)
install(FILES uapi/restrack.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/restrack/uapi)
install(FILES uapi/restrack.yaml DESTINATION ${data})
install(DIRECTORY userspace/examples DESTINATION ${data})

configure_file(cmake/restrack.pc.in ${made}/restrack.pc @ONLY)
install(FILES ${made}/restrack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/restrack)
write_basic_package_version_file(${made}/restrack-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${made}/restrack-config-version.cmake DESTINATION ${package})
install(EXPORT restrack FILE restrack-config.cmake NAMESPACE restrack:: DESTINATION ${package})

# The module's source, only with `--component dkms`. DKMS looks in /usr/src whatever the prefix.
set(for_dkms DESTINATION /usr/src/restrack-${PROJECT_VERSION} COMPONENT dkms EXCLUDE_FROM_ALL)
configure_file(cmake/dkms.conf.in ${made}/dkms.conf @ONLY)
install(FILES ${made}/dkms.conf Kbuild VERSION ${for_dkms})
install(DIRECTORY kmod uapi ${for_dkms} USE_SOURCE_PERMISSIONS
  FILES_MATCHING PATTERN *.[ch] PATTERN *.mk
  PATTERN *.sh PATTERN *.mod.c EXCLUDE)
