# rigid-determinism is built as a game would be, and in three parts, for the three ways in which code meets the library.
add_executable(rigid-determinism
  arcade_scene.cpp digest.cpp header_scenes.cpp main.cpp world_scene.cpp core_scenes.cpp)
target_link_libraries(rigid-determinism PRIVATE rigid::arcade rigid::strict_math rigid_loose_scene rigid_lanes_check)
rigid_compile_as_one(rigid-determinism)

add_library(rigid_loose_scene OBJECT loose_scene.cpp) # With whatever flags the game has.
target_link_libraries(rigid_loose_scene PRIVATE rigid::rigid)

add_library(rigid_lanes_check OBJECT lanes_check.cpp)
target_link_libraries(rigid_lanes_check PRIVATE rigid::rigid)
rigid_compile_as_core(rigid_lanes_check)

foreach(target rigid-determinism rigid_loose_scene rigid_lanes_check)
  rigid_enable_warnings(${target})
  rigid_compile_quickly(${target} -O0)
endforeach()

if(EMSCRIPTEN)
  target_link_options(rigid-determinism PRIVATE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSINGLE_FILE)
endif()
if(RIGID_BUILD_TESTS)
  add_test(NAME "every scene gives its pinned bits" COMMAND rigid-determinism)
endif()
