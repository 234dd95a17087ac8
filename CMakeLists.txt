cmake_minimum_required(VERSION 3.25)

file(STRINGS include/rigid/config.hpp version_line REGEX "define RIGID_VERSION_STRING")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(rigid VERSION ${version} DESCRIPTION "2D rigid-body physics for games" LANGUAGES CXX)

option(RIGID_BUILD_SAMPLES "Build rigid-sim" ${PROJECT_IS_TOP_LEVEL})
option(RIGID_BUILD_BENCHMARKS "Build rigid-bench" ${PROJECT_IS_TOP_LEVEL})
option(RIGID_BUILD_TESTS "Build the tests, and the samples that they use" ${PROJECT_IS_TOP_LEVEL})
option(RIGID_BUILD_TESTBED "Build rigid-testbed, which needs GLFW, glad and Dear ImGui" OFF)
option(RIGID_STRICT_WARNINGS "Turn on many warnings in rigid's own targets, as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
  endif()
endif()

include(cmake/dependencies.cmake)
include(cmake/float_math.cmake)
include(cmake/compile_options.cmake)

rigid_require(fmt)
add_library(rigid)
add_library(rigid::rigid ALIAS rigid)
add_subdirectory(src)
target_compile_features(rigid PUBLIC cxx_std_20)
target_include_directories(rigid PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(rigid PRIVATE fmt::fmt)
set_target_properties(rigid PROPERTIES POSITION_INDEPENDENT_CODE ON)
rigid_compile_as_core(rigid)
rigid_enable_warnings(rigid)
if(PROJECT_IS_TOP_LEVEL)
  # A game builds without these, so the packaging test still finds a missing include.
  target_precompile_headers(rigid PRIVATE
    <algorithm> <array> <functional> <memory> <memory_resource> <optional> <span> <stdexcept> <string> <variant> <vector>
    <fmt/format.h>)
endif()

# For lockstep games: rigid's header-only code then gives the same bits everywhere, as the compiled core always does.
add_library(rigid_strict_math INTERFACE)
add_library(rigid::strict_math ALIAS rigid_strict_math)
target_compile_options(rigid_strict_math INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${rigid_float_flags}>")
target_compile_definitions(rigid_strict_math INTERFACE RIGID_FLAVOR=strict)

add_library(rigid_arcade INTERFACE)
add_library(rigid::arcade ALIAS rigid_arcade)
target_link_libraries(rigid_arcade INTERFACE rigid::rigid)

if(RIGID_BUILD_SAMPLES OR RIGID_BUILD_TESTBED OR RIGID_BUILD_BENCHMARKS OR RIGID_BUILD_TESTS)
  add_subdirectory(samples)
endif()
if(RIGID_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(RIGID_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
