# SPDX-License-Identifier: GPL-2.0

include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The library is compiled once, for an archive and for librestrack.so.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.cpp)
add_library(restrack-objects OBJECT ${library_sources})
set_target_properties(restrack-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(restrack-objects PRIVATE include ${PROJECT_SOURCE_DIR}/uapi)
target_compile_definitions(restrack-objects PRIVATE RESTRACK_VERSION="${PROJECT_VERSION}")
target_link_libraries(restrack-objects PRIVATE PkgConfig::libnl)
# scripts/check-released reads the library's types from its debug information.
target_compile_options(restrack-objects PRIVATE $<$<BOOL:${RESTRACK_TESTS}>:-g>)

add_library(restrack-static STATIC $<TARGET_OBJECTS:restrack-objects>)
target_link_libraries(restrack-static PRIVATE restrack-runtime)

add_library(restrack-shared SHARED $<TARGET_OBJECTS:restrack-objects>)
target_link_libraries(restrack-shared PRIVATE PkgConfig::libnl)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/lib/exports.map)
target_link_options(restrack-shared PRIVATE LINKER:--version-script=${exports})
set_target_properties(restrack-shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
  EXPORT_NAME restrack)

foreach(library restrack-static restrack-shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME restrack)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_compile_features(${library} PUBLIC cxx_std_20)
endforeach()

# What the programs link. With the archive they run from anywhere.
if(RESTRACK_STATIC)
  add_library(restrack::restrack ALIAS restrack-static)
else()
  add_library(restrack::restrack ALIAS restrack-shared)
endif()

# All of the tool but main(), so that the tests can link it.
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER tool_sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(restrack-cli STATIC ${tool_sources})
target_include_directories(restrack-cli PUBLIC cli include)
target_include_directories(restrack-cli SYSTEM PUBLIC
  ${RAPIDJSON_INCLUDE_DIR} ${fmt_headers})
target_link_libraries(restrack-cli PRIVATE restrack-curses)

add_executable(restrack cli/main.cpp)
target_link_libraries(restrack PRIVATE restrack-cli restrack::restrack)

add_subdirectory(exporter)
add_subdirectory(history)
add_subdirectory(selftest)
if(RESTRACK_MANUAL)
  add_subdirectory(man)
endif()

add_executable(restrack-example examples/list_qps.cpp)
target_link_libraries(restrack-example PRIVATE restrack::restrack)

# What the tests need to reach inside the library.
add_library(restrack-internals INTERFACE)
target_include_directories(restrack-internals INTERFACE lib ${PROJECT_SOURCE_DIR}/uapi)
target_link_libraries(restrack-internals INTERFACE restrack-incidents restrack-cli restrack-static)
