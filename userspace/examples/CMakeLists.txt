# SPDX-License-Identifier: GPL-2.0
#
# A project of its own, which builds the example against the installed library.

cmake_minimum_required(VERSION 3.20)
project(list_qps LANGUAGES CXX)

find_package(restrack REQUIRED)

add_executable(list_qps list_qps.cpp)
target_link_libraries(list_qps PRIVATE restrack::restrack)
