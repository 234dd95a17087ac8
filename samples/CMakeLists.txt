# The scenes and the programs' logic are libraries, which the tests and the benchmark link too.
file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS scenes/*.cpp)
add_library(rigid_scenes STATIC ${scene_sources})
target_include_directories(rigid_scenes PUBLIC .)
target_link_libraries(rigid_scenes PUBLIC rigid::rigid PRIVATE rigid::strict_math fmt::fmt)
target_precompile_headers(rigid_scenes PRIVATE <algorithm> <rigid/rigid.hpp>)
rigid_enable_warnings(rigid_scenes)

add_library(rigid_file_scenes STATIC files/file_scene.cpp)
target_link_libraries(rigid_file_scenes PUBLIC rigid_scenes rigid::io PRIVATE rigid::strict_math fmt::fmt)
rigid_enable_warnings(rigid_file_scenes)
rigid_optimize_lightly(rigid_file_scenes)

rigid_require(cxxopts)
add_library(rigid_cli STATIC cli/arguments.cpp cli/console.cpp sim/sim.cpp)
target_link_libraries(rigid_cli PUBLIC rigid_scenes rigid_file_scenes cxxopts::cxxopts fmt::fmt PRIVATE rigid::strict_math)
target_compile_definitions(rigid_cli PUBLIC CXXOPTS_NO_REGEX) # <regex> would triple the time to compile.
rigid_enable_warnings(rigid_cli)
rigid_optimize_lightly(rigid_cli)

add_executable(rigid-sim sim/main.cpp)
target_link_libraries(rigid-sim PRIVATE rigid_cli)
rigid_enable_warnings(rigid-sim)

add_executable(rigid-peers peers/main.cpp)
target_include_directories(rigid-peers PRIVATE .)
target_link_libraries(rigid-peers PRIVATE rigid::rigid rigid::strict_math fmt::fmt)
rigid_enable_warnings(rigid-peers)
rigid_optimize_lightly(rigid-peers)

add_subdirectory(testbed)
