# All that needs no window is a library of its own, which the tests link.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(rigid_testbed_model STATIC EXCLUDE_FROM_ALL ${model_sources})
target_link_libraries(rigid_testbed_model PUBLIC rigid_canvas rigid_scenes rigid_file_scenes PRIVATE fmt::fmt)
rigid_build_as_sample(rigid_testbed_model)

if(NOT RIGID_BUILD_TESTBED)
  return()
endif()

file(GLOB window_sources CONFIGURE_DEPENDS app/*.cpp ui/*.cpp)
add_library(rigid_testbed STATIC ${window_sources})
add_library(rigid::testbed ALIAS rigid_testbed)
target_include_directories(rigid_testbed PUBLIC include)
target_link_libraries(rigid_testbed PUBLIC rigid_scenes PRIVATE rigid_testbed_model rigid_cli rigid_window)
rigid_build_as_sample(rigid_testbed)

add_executable(rigid-testbed main.cpp)
target_link_libraries(rigid-testbed PRIVATE rigid::testbed)
rigid_enable_warnings(rigid-testbed)
rigid_compile_quickly(rigid-testbed -O0)
