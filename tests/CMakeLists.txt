rigid_require(Catch2)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/unity_tests.cmake)

add_library(rigid_test_base INTERFACE)
target_include_directories(rigid_test_base INTERFACE .)
target_link_libraries(rigid_test_base INTERFACE rigid::rigid rigid::arcade rigid::cutting rigid::particles fmt::fmt Threads::Threads)
target_compile_definitions(rigid_test_base INTERFACE RIGID_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  target_compile_definitions(rigid_test_base INTERFACE RIGID_CATCH_VERSION=2)
else()
  target_compile_definitions(rigid_test_base INTERFACE RIGID_CATCH_VERSION=3)
endif()
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(rigid_test_base INTERFACE Catch2::Catch2WithMain)
else() # Some packages of version 2 are only the header.
  add_library(rigid_catch_main STATIC support/catch_main.cpp)
  set_target_properties(rigid_catch_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Nothing of ours to lint.
  target_compile_features(rigid_catch_main PRIVATE cxx_std_20)
  target_compile_options(rigid_catch_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  target_link_libraries(rigid_catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(rigid_test_base INTERFACE rigid_catch_main)
endif()

add_subdirectory(soak)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(rigid-tests support/failing_heap.cpp)
# Folders that use the same templates go together.
rigid_add_unity_tests(rigid-tests SOURCES ${test_sources} GROUPS
  arcade+cases+character+tiles
  collision+broadphase+contacts+cutting+effects+geometry+joints+math+presets+queries+solver
  exact+bounce+particles
  io+fuzz+games+samples+testbed
  world+events+gameplay+snapshots+soak+tests+threads)
target_link_libraries(rigid-tests PRIVATE rigid_scenes rigid_cli rigid_testbed_model rigid_game_rules rigid_soak)
target_precompile_headers(rigid-tests PRIVATE support/catch.hpp <rigid/rigid.hpp>)

# For ThreadSanitizer: the files that start threads, and none of the samples.
add_executable(rigid-thread-tests EXCLUDE_FROM_ALL)
set_target_properties(rigid-thread-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # They are linted above.
foreach(source IN LISTS test_sources)
  file(STRINGS ${source} starts_threads REGEX "^#include <(thread|future)>")
  if(starts_threads)
    target_sources(rigid-thread-tests PRIVATE ${source})
  endif()
endforeach()

# As a reckless game compiles them: the checks in headers must survive a compiler that assumes there is no NaN.
# Only an optimiser makes use of that.
if(NOT MSVC AND NOT RIGID_QUICK_COMPILE AND NOT CMAKE_BUILD_TYPE MATCHES "^(Sanitize|Coverage|Debug)$")
  file(GLOB bad_values_sources CONFIGURE_DEPENDS robustness/*bad_values_test.cpp)
  add_executable(rigid-fast-math-tests)
  rigid_add_unity_tests(rigid-fast-math-tests SOURCES ${bad_values_sources})
  set_target_properties(rigid-fast-math-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # They are linted above.
  target_link_libraries(rigid-fast-math-tests PRIVATE rigid_test_base)
  target_compile_options(rigid-fast-math-tests PRIVATE -O1 -ffast-math -w)
  target_link_options(rigid-fast-math-tests PRIVATE -ffast-math)
  add_test(NAME "bad values are refused under -ffast-math" COMMAND rigid-fast-math-tests)
  set_tests_properties("bad values are refused under -ffast-math" PROPERTIES PASS_REGULAR_EXPRESSION "All tests passed")
endif()

foreach(target rigid-tests rigid-thread-tests)
  target_link_libraries(${target} PRIVATE rigid_test_base)
  rigid_compile_as_core(${target})
  rigid_enable_warnings(${target})
  rigid_optimize_lightly(${target})
  rigid_compile_quickly(${target} -O0)
endforeach()

if(Catch2_FOUND)
  include(${Catch2_DIR}/Catch.cmake)
else()
  include(${Catch2_SOURCE_DIR}/extras/Catch.cmake)
endif()
# CMake splits a name at a semicolon, and Catch2 2 would let the halves pass without running. Catch2's own
# warning about missing assertions would also fail each section that only sets up for the checks after it.
catch_discover_tests(rigid-tests
  PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran|assertions: - none -")

add_test(NAME "rigid-sim runs as a program" COMMAND rigid-sim tower)
set_tests_properties("rigid-sim runs as a program" PROPERTIES PASS_REGULAR_EXPRESSION "result +sound")
add_test(NAME "rigid-peers ends in sync" COMMAND rigid-peers)
if(TARGET rigid-bench)
  add_test(NAME "rigid-bench measures a scene" COMMAND rigid-bench small_game --repeats 1)
  set_tests_properties("rigid-bench measures a scene" PROPERTIES PASS_REGULAR_EXPRESSION "small_game[ |.0-9x]+sound ")
endif()
