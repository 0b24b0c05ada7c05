# SPDX-License-Identifier: GPL-2.0
# Verbs programs for the guest tests. Each folder is one program.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(rdma_core REQUIRED IMPORTED_TARGET libibverbs librdmacm)
pkg_check_modules(mlx5 REQUIRED IMPORTED_TARGET libmlx5)

foreach(program verbs-churn verbs-leaky verbs-shell)
  string(REPLACE "-" "_" folder ${program})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  target_compile_features(${program} PRIVATE cxx_std_20)
  target_link_libraries(${program} PRIVATE PkgConfig::rdma_core Threads::Threads)
endforeach()
target_link_libraries(verbs-shell PRIVATE PkgConfig::mlx5)

# As distributions build: stripped, with the debugging information in a file beside it.
add_library(verbs-late MODULE late.cpp)
target_link_libraries(verbs-late PRIVATE PkgConfig::rdma_core)
set_target_properties(verbs-late PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(verbs-leaky verbs-late)
target_compile_options(verbs-leaky PRIVATE -O2 -g -fomit-frame-pointer)
target_link_options(verbs-leaky PRIVATE LINKER:--build-id)
set_target_properties(verbs-leaky PROPERTIES BUILD_RPATH $ORIGIN)
set(leaky $<TARGET_FILE:verbs-leaky>)
add_custom_command(TARGET verbs-leaky POST_BUILD VERBATIM
  COMMAND ${CMAKE_OBJCOPY} --only-keep-debug ${leaky} ${leaky}.debug
  COMMAND ${CMAKE_OBJCOPY} --strip-all --add-gnu-debuglink=${leaky}.debug ${leaky})
