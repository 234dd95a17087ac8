rigid_require(Catch2)
find_package(Threads REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(rigid-tests ${test_sources})
target_include_directories(rigid-tests PRIVATE .)
target_link_libraries(rigid-tests PRIVATE rigid::rigid rigid_scenes rigid_cli rigid_testbed_model fmt::fmt Threads::Threads)
target_compile_definitions(rigid-tests PRIVATE RIGID_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(rigid-tests PRIVATE support/catch.hpp)
rigid_compile_as_core(rigid-tests)
rigid_enable_warnings(rigid-tests)
rigid_optimize_lightly(rigid-tests)

if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  add_library(rigid_catch_main OBJECT support/catch_main.cpp)
  set_target_properties(rigid_catch_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Nothing of ours to lint.
  target_compile_features(rigid_catch_main PRIVATE cxx_std_20)
  target_compile_options(rigid_catch_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  target_compile_definitions(rigid_catch_main PUBLIC RIGID_CATCH_VERSION=2)
  target_link_libraries(rigid_catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(rigid-tests PRIVATE rigid_catch_main)
else()
  target_compile_definitions(rigid-tests PRIVATE RIGID_CATCH_VERSION=3)
  target_link_libraries(rigid-tests PRIVATE Catch2::Catch2WithMain)
endif()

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
if(TARGET rigid-bench)
  add_test(NAME "rigid-bench measures a scene" COMMAND rigid-bench small_game --repeats 1)
  set_tests_properties("rigid-bench measures a scene" PROPERTIES PASS_REGULAR_EXPRESSION "small_game[ |.0-9x]+sound ")
endif()

if(NOT MSVC)
  add_executable(rigid-reference-game EXCLUDE_FROM_ALL consumer/game.cpp)
  target_link_libraries(rigid-reference-game PRIVATE rigid::rigid rigid::strict_math)
  rigid_enable_warnings(rigid-reference-game)
  add_test(NAME "a game with its own flags gets the library alone, and the same bits"
    COMMAND ${CMAKE_COMMAND} -DBUILD=${CMAKE_CURRENT_BINARY_DIR}/consumer -DGENERATOR=${CMAKE_GENERATOR}
      -DCOMPILER=${CMAKE_CXX_COMPILER} "-DPREFIXES=${CMAKE_PREFIX_PATH}" -DREFERENCE=$<TARGET_FILE:rigid-reference-game>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.cmake)
  set_tests_properties("a game with its own flags gets the library alone, and the same bits" PROPERTIES LABELS packaging)
endif()
