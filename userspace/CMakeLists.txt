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

# A missing library drops its part, unless the tests are built, which need them all.
function(add_part folder does needs)
  foreach(found IN LISTS ARGN)
    if(NOT ${found})
      if(RESTRACK_TESTS)
        message(FATAL_ERROR "The tests need ${needs}: install that, or set RESTRACK_TESTS=OFF")
      endif()
      message(WARNING "Leaving out ${does}, for want of ${needs}")
      return()
    endif()
  endforeach()
  add_subdirectory(${folder})
endfunction()

add_part(exporter "restrack-exporter" "prometheus-cpp" prometheus-cpp_FOUND)
add_part(history "why and log from" "simdjson and libarchive" simdjson_FOUND libarchive_FOUND)
add_part(leaks "leaks" "libdw" libdw_FOUND)
add_part(selftest "restrack-selftest" "libibverbs" libibverbs_FOUND)
if(RESTRACK_MANUAL)
  add_part(man "the manual pages" "pandoc" PANDOC)
endif()
if(TARGET restrack-incidents)
  add_subdirectory(standalone)
endif()

add_executable(restrack-example examples/list_qps.cpp)
target_link_libraries(restrack-example PRIVATE restrack::restrack)

# What the tests need to reach inside the library.
add_library(restrack-internals INTERFACE)
target_include_directories(restrack-internals INTERFACE lib ${PROJECT_SOURCE_DIR}/uapi)
target_link_libraries(restrack-internals INTERFACE restrack-incidents restrack-cli restrack-static)
