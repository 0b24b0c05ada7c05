# SPDX-License-Identifier: GPL-2.0

file(GLOB outlines CONFIGURE_DEPENDS *.md)
file(GLOB inputs CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/scripts/codegen/*.py
  ${PROJECT_SOURCE_DIR}/scripts/manual ${PROJECT_SOURCE_DIR}/uapi/restrack.yaml
  ${PROJECT_SOURCE_DIR}/VERSION)
list(TRANSFORM outlines REPLACE ".*/(.*)\\.md$" "${PROJECT_BINARY_DIR}/man/\\1.8"
  OUTPUT_VARIABLE pages)

add_custom_command(OUTPUT ${pages} DEPENDS ${outlines} ${inputs}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/manual ${PROJECT_BINARY_DIR}/man
  COMMENT "Writing the manual pages" VERBATIM)
add_custom_target(restrack-manual ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man8)
