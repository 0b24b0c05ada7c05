# SPDX-License-Identifier: GPL-2.0

# All of the exporter but main(), so that the tests can link it. It shares the tool's escaping
# and its parser of numbers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(restrack-metrics STATIC ${sources})
target_include_directories(restrack-metrics PUBLIC .)
target_link_libraries(restrack-metrics PUBLIC restrack-cli prometheus-cpp::core)

add_executable(restrack-exporter main.cpp)
target_link_libraries(restrack-exporter PRIVATE restrack-metrics restrack::restrack prometheus-cpp::pull)
set_target_properties(restrack-exporter PROPERTIES RESTRACK_SHARED_CXX ON)

install(TARGETS restrack-exporter)
install(FILES alerts.yml DESTINATION ${CMAKE_INSTALL_DATADIR}/restrack)
install_unit(restrack-exporter.service)
