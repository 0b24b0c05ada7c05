# SPDX-License-Identifier: GPL-2.0
# Verbs programs for the guest tests. Each folder is one program.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(rdma_core REQUIRED IMPORTED_TARGET libibverbs librdmacm)
pkg_check_modules(mlx5 REQUIRED IMPORTED_TARGET libmlx5)

foreach(program verbs-churn verbs-shell)
  string(REPLACE "-" "_" folder ${program})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${sources})
  target_compile_features(${program} PRIVATE cxx_std_20)
  target_link_libraries(${program} PRIVATE PkgConfig::rdma_core Threads::Threads)
endforeach()
target_link_libraries(verbs-shell PRIVATE PkgConfig::mlx5)
