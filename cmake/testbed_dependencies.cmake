# The targets glfw, rigid_imgui, rigid_glad and rigid_stb, each from the system if it is there, else from a download.

# For projects that have no CMake build that we could use. Sets NAME_SOURCE_DIR.
macro(rigid_download_sources name repository revision)
  if(NOT EXISTS ${FETCHCONTENT_BASE_DIR}/${name}-src)
    message(NOTICE "rigid: ${name} is not installed; fetching ${revision}")
  endif()
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${revision} SOURCE_SUBDIR no-build)
  FetchContent_MakeAvailable(${name})
endmacro()

# By default GLFW builds for both X11 and Wayland, and stops if it lacks a tool or a header for either.
function(rigid_choose_glfw_platforms)
  find_package(X11 QUIET)
  set(x11 ${X11_FOUND})
  foreach(extension Xcursor Xi Xinerama Xkb Xrandr Xshape)
    if(NOT X11_${extension}_INCLUDE_PATH)
      set(x11 OFF)
    endif()
  endforeach()

  set(wayland OFF)
  find_program(WAYLAND_SCANNER_EXECUTABLE wayland-scanner)
  find_package(PkgConfig QUIET)
  if(WAYLAND_SCANNER_EXECUTABLE AND PKG_CONFIG_FOUND)
    pkg_check_modules(RIGID_WAYLAND QUIET wayland-client wayland-cursor wayland-egl xkbcommon>=0.5)
    if(RIGID_WAYLAND_FOUND)
      set(wayland ON)
    endif()
  endif()

  if(NOT x11 AND NOT wayland)
    message(FATAL_ERROR "rigid: the testbed needs GLFW (libglfw3-dev on Debian, glfw-devel on Fedora), or else the "
      "headers of X11 (xorg-dev) or Wayland (libwayland-dev and libxkbcommon-dev) to build it with.")
  endif()
  set(GLFW_BUILD_X11 ${x11} PARENT_SCOPE)
  set(GLFW_BUILD_WAYLAND ${wayland} PARENT_SCOPE)
endfunction()

if(NOT TARGET glfw)
  find_package(glfw3 3.3 CONFIG QUIET)
endif()
if(NOT TARGET glfw)
  enable_language(C)
  set(GLFW_BUILD_DOCS OFF)
  set(GLFW_INSTALL OFF)
  if(UNIX AND NOT APPLE)
    rigid_choose_glfw_platforms()
  endif()
  rigid_download(glfw https://github.com/glfw/glfw.git 3.4)
endif()

find_path(RIGID_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui)
find_path(RIGID_IMGUI_BACKENDS imgui_impl_glfw.h PATH_SUFFIXES imgui imgui/backends)
find_library(RIGID_IMGUI_LIBRARY imgui)
if(RIGID_IMGUI_INCLUDE AND RIGID_IMGUI_BACKENDS AND RIGID_IMGUI_LIBRARY)
  find_library(RIGID_STB_LIBRARY stb) # Debian's ImGui leaves the font rasteriser to it.
  add_library(rigid_imgui INTERFACE)
  target_include_directories(rigid_imgui SYSTEM INTERFACE ${RIGID_IMGUI_INCLUDE} ${RIGID_IMGUI_BACKENDS})
  target_link_libraries(rigid_imgui INTERFACE
    ${RIGID_IMGUI_LIBRARY} $<$<BOOL:${RIGID_STB_LIBRARY}>:${RIGID_STB_LIBRARY}> glfw ${CMAKE_DL_LIBS})
else()
  rigid_download_sources(imgui https://github.com/ocornut/imgui.git v1.92.1)
  set(imgui_sources imgui imgui_draw imgui_tables imgui_widgets backends/imgui_impl_glfw backends/imgui_impl_opengl3)
  list(TRANSFORM imgui_sources REPLACE ".+" "${imgui_SOURCE_DIR}/\\0.cpp")
  add_library(rigid_imgui STATIC ${imgui_sources})
  target_include_directories(rigid_imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
  target_compile_features(rigid_imgui PRIVATE cxx_std_20)
  target_compile_definitions(rigid_imgui PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(rigid_imgui PUBLIC glfw ${CMAKE_DL_LIBS})
  find_package(X11 QUIET)
  if(X11_FOUND)
    target_link_libraries(rigid_imgui PRIVATE X11::X11)
  endif()
  set(rigid_imgui_font ${imgui_SOURCE_DIR}/misc/fonts/Roboto-Medium.ttf)
endif()

find_program(RIGID_GLAD glad)
if(RIGID_GLAD)
  set(glad_command ${RIGID_GLAD})
else()
  find_package(Python3 REQUIRED COMPONENTS Interpreter) # With Jinja2.
  rigid_download_sources(glad https://github.com/Dav1dde/glad.git v2.0.8)
  set(glad_command ${CMAKE_COMMAND} -E env PYTHONPATH=${glad_SOURCE_DIR} ${Python3_EXECUTABLE} -m glad)
endif()
set(loader ${CMAKE_CURRENT_BINARY_DIR}/loader)
# The loader is valid C++, which spares us a C compiler.
add_custom_command(OUTPUT ${loader}/src/gl.cpp ${loader}/include/glad/gl.h
  COMMAND ${glad_command} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${loader} c
  COMMAND ${CMAKE_COMMAND} -E rename ${loader}/src/gl.c ${loader}/src/gl.cpp
  COMMENT "Generating the OpenGL 3.3 loader" VERBATIM)
add_library(rigid_glad STATIC ${loader}/src/gl.cpp)
target_include_directories(rigid_glad SYSTEM PUBLIC ${loader}/include)

find_path(RIGID_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
if(RIGID_STB_INCLUDE)
  set(stb_SOURCE_DIR ${RIGID_STB_INCLUDE})
else()
  rigid_download_sources(stb https://github.com/nothings/stb.git 5736b15f7ea0ffb08dd38af21067c314d6a3aae9) # It has no tags.
endif()
file(CONFIGURE OUTPUT stb.cpp CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
add_library(rigid_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
target_include_directories(rigid_stb SYSTEM PUBLIC ${stb_SOURCE_DIR})
rigid_optimize_lightly(rigid_stb)
