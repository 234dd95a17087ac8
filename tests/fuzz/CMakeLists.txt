# A project of its own, since all of the library must be instrumented. It needs clang; .ci/fuzz builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(rigid_fuzz LANGUAGES CXX)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer ${sanitizers} -fsanitize=fuzzer-no-link)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})

set(RIGID_BUILD_IO ON)
set(RIGID_BUILD_CUTTING ON)
set(RIGID_BUILD_PARTICLES ON)
set(RIGID_STRICT_WARNINGS ON)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH tests)
add_subdirectory(${tests}/.. rigid)

function(add_fuzz_target name class header)
  add_executable(fuzz-${name} main.cpp)
  target_include_directories(fuzz-${name} PRIVATE ${tests})
  target_compile_definitions(fuzz-${name} PRIVATE
    RIGID_FUZZ_TARGET=${class} RIGID_FUZZ_HEADER="fuzz/${header}" RIGID_TESTS_DIR="${tests}")
  target_link_libraries(fuzz-${name} PRIVATE rigid::rigid rigid::strict_math ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  rigid_enable_warnings(fuzz-${name})
endfunction()

add_fuzz_target(hull Hull outlines.hpp)
add_fuzz_target(polygon Polygon outlines.hpp)
add_fuzz_target(booleans Booleans cuts.hpp rigid::cutting)
add_fuzz_target(tracer Tracer cuts.hpp rigid::cutting)
add_fuzz_target(map Map map.hpp rigid::io rigid::particles)
add_fuzz_target(scene Scene scene.hpp rigid::io rigid::particles)
add_fuzz_target(snapshot Snapshot snapshot.hpp rigid::io rigid::particles)

# Their brute force would take most of the time, and its branches are not the library's.
foreach(name hull polygon booleans tracer)
  target_sources(fuzz-${name} PRIVATE ${tests}/support/reference_collision.cpp)
  target_compile_options(fuzz-${name} PRIVATE -fno-sanitize=all)
endforeach()
