# What the testbed and the games draw with. The camera and the canvas need no window, so the tests link them.
add_library(rigid_canvas STATIC EXCLUDE_FROM_ALL camera.cpp canvas.cpp)
target_include_directories(rigid_canvas PUBLIC ..)
target_link_libraries(rigid_canvas PUBLIC rigid::rigid)
rigid_build_as_sample(rigid_canvas)

if(NOT RIGID_BUILD_TESTBED)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/testbed_dependencies.cmake)
add_library(rigid_window STATIC renderer.cpp window.cpp)
target_link_libraries(rigid_window PUBLIC rigid_canvas rigid_imgui glfw PRIVATE rigid_glad rigid_stb fmt::fmt)
target_compile_definitions(rigid_window PUBLIC GLFW_INCLUDE_NONE PRIVATE RIGID_IMGUI_FONT="${rigid_imgui_font}")
rigid_build_as_sample(rigid_window)
