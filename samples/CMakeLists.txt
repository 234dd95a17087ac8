# The scenes and the programs' logic are libraries, which the tests and the benchmark link too.
file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS scenes/*.cpp)
add_library(rigid_scenes STATIC ${scene_sources})
target_include_directories(rigid_scenes PUBLIC .)
target_link_libraries(rigid_scenes PUBLIC rigid::rigid rigid::cutting rigid::particles PRIVATE rigid::strict_math fmt::fmt)
rigid_compile_as_one(rigid_scenes)
rigid_enable_warnings(rigid_scenes)
rigid_compile_quickly(rigid_scenes -O0)

add_library(rigid_file_scenes STATIC files/file_scene.cpp)
target_link_libraries(rigid_file_scenes PUBLIC rigid_scenes rigid::io PRIVATE rigid::strict_math fmt::fmt)
rigid_build_as_sample(rigid_file_scenes)

rigid_require(cxxopts)
add_library(rigid_options STATIC cli/console.cpp cli/options.cpp cli/showing.cpp)
target_include_directories(rigid_options PUBLIC .)
target_compile_features(rigid_options PUBLIC cxx_std_20)
target_link_libraries(rigid_options PUBLIC cxxopts::cxxopts fmt::fmt)
target_compile_definitions(rigid_options PUBLIC CXXOPTS_NO_REGEX) # <regex> would triple the time to compile.
rigid_build_as_sample(rigid_options)

add_library(rigid_cli STATIC cli/arguments.cpp sim/sim.cpp)
target_link_libraries(rigid_cli PUBLIC rigid_options rigid_scenes rigid_file_scenes PRIVATE rigid::strict_math)
rigid_build_as_sample(rigid_cli)

add_executable(rigid-sim sim/main.cpp)
target_link_libraries(rigid-sim PRIVATE rigid_cli)
rigid_enable_warnings(rigid-sim)

add_executable(rigid-peers peers/main.cpp)
target_include_directories(rigid-peers PRIVATE .)
target_link_libraries(rigid-peers PRIVATE rigid::rigid rigid::strict_math fmt::fmt)
rigid_build_as_sample(rigid-peers)

add_subdirectory(display)
add_subdirectory(games)
if(PROJECT_IS_TOP_LEVEL AND RIGID_BUILD_TESTBED)
  add_subdirectory(renderers)
endif()
add_subdirectory(testbed)
