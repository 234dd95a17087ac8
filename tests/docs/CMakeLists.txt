# The C++ blocks of the README and the manual. Fragments are only compiled, since what they are given has no definition.
# They are inline, so no code is generated for them.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(OUT ${CMAKE_CURRENT_BINARY_DIR})
include(extract.cmake)

add_library(rigid_manual_fragments OBJECT ${OUT}/fragments.cpp)
target_link_libraries(rigid_manual_fragments PRIVATE rigid::io)
set(targets rigid_manual_fragments)

add_executable(rigid-manual-tests ${OUT}/tests.cpp)
target_link_libraries(rigid-manual-tests PRIVATE rigid_test_base)
add_test(NAME "the manual's tests pass" COMMAND rigid-manual-tests)
set_tests_properties("the manual's tests pass" PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
list(APPEND targets rigid-manual-tests)

foreach(program IN LISTS programs)
  add_executable(rigid-manual-${program} ${OUT}/${program}.cpp)
  target_link_libraries(rigid-manual-${program} PRIVATE rigid::io)
  add_test(NAME "the manual's program ${program} runs" COMMAND rigid-manual-${program})
  list(APPEND targets rigid-manual-${program})
endforeach()

foreach(target IN LISTS targets)
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/utf-8,-O0>)
endforeach()
