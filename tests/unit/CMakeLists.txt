# SPDX-License-Identifier: GPL-2.0

find_package(Catch2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(restrack-unit-tests ${sources})
target_link_libraries(restrack-unit-tests PRIVATE
  restrack-metrics restrack-trials restrack-internals Catch2::Catch2WithMain)
set_target_properties(restrack-unit-tests PROPERTIES RESTRACK_SHARED_CXX ON)
target_compile_definitions(restrack-unit-tests PRIVATE CATCH_MAJOR=${Catch2_VERSION_MAJOR})
# The code under test is optimised. The tests would only take longer to compile.
target_compile_options(restrack-unit-tests PRIVATE -O0)

add_test(NAME unit COMMAND restrack-unit-tests)
