# SPDX-License-Identifier: GPL-2.0

set(RESTRACK_UNIT_DIR lib/systemd/system CACHE STRING "Where the systemd units go")

# Installs a systemd unit, with the folder that the programs really go to.
function(install_unit unit)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${unit})
  cmake_path(GET unit FILENAME name)
  file(READ ${unit} text)
  string(REPLACE "=/usr/bin/" "=${CMAKE_INSTALL_FULL_BINDIR}/" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/to-install/${name} "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/to-install/${name} DESTINATION ${RESTRACK_UNIT_DIR})
endfunction()
