# SPDX-License-Identifier: GPL-2.0
# The programs that scripts/bench runs in a guest.

pkg_check_modules(bench_rdma REQUIRED IMPORTED_TARGET libibverbs librdmacm)

add_library(bench-common STATIC program.cpp verbs.cpp)
target_link_libraries(bench-common PRIVATE PkgConfig::bench_rdma)

add_custom_target(bench-programs)
foreach(name cost hold latency read_library read_nldev)
  string(REPLACE "_" "-" program bench-${name})
  add_executable(${program} ${name}.cpp)
  target_link_libraries(${program} PRIVATE bench-common)
  add_dependencies(bench-programs ${program})
endforeach()
target_link_libraries(bench-read-library PRIVATE restrack::restrack)
