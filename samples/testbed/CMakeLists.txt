# All that needs no window is a library of its own, which the tests link.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(rigid_testbed_model STATIC EXCLUDE_FROM_ALL ${model_sources} render/camera.cpp render/canvas.cpp)
target_link_libraries(rigid_testbed_model PUBLIC rigid_scenes rigid_file_scenes PRIVATE fmt::fmt)
rigid_enable_warnings(rigid_testbed_model)
rigid_optimize_lightly(rigid_testbed_model)

if(NOT RIGID_BUILD_TESTBED)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/testbed_dependencies.cmake)
file(GLOB window_sources CONFIGURE_DEPENDS app/*.cpp ui/*.cpp)
add_executable(rigid-testbed ${window_sources} render/renderer.cpp)
target_link_libraries(rigid-testbed PRIVATE rigid_testbed_model rigid_cli rigid_imgui rigid_glad rigid_stb glfw)
target_compile_definitions(rigid-testbed PRIVATE GLFW_INCLUDE_NONE RIGID_IMGUI_FONT="${rigid_imgui_font}")
target_precompile_headers(rigid-testbed PRIVATE <algorithm> <deque> <fmt/format.h> <imgui.h> <rigid/rigid.hpp>)
rigid_enable_warnings(rigid-testbed)
rigid_optimize_lightly(rigid-testbed)
