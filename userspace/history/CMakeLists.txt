# SPDX-License-Identifier: GPL-2.0

find_package(Threads REQUIRED)

# All of the program but main(), so that the tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(restrack-incidents STATIC ${sources})
target_include_directories(restrack-incidents PUBLIC .)
target_link_libraries(restrack-incidents PUBLIC restrack-cli PRIVATE restrack-readers Threads::Threads)

add_executable(restrack-history main.cpp)
target_link_libraries(restrack-history PRIVATE restrack-incidents restrack-cli restrack::restrack)
set_target_properties(restrack-history PROPERTIES RESTRACK_SHARED_CXX ON)
install(TARGETS restrack-history)
