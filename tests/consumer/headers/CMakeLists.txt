# Compiles each public header alone, and all of them after X11/Xlib.h, windows.h and an imitation of both.
cmake_minimum_required(VERSION 3.25)
project(headers LANGUAGES CXX)

cmake_path(SET folder NORMALIZE ${PROJECT_SOURCE_DIR}/../../../include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.hpp)
list(FILTER headers EXCLUDE REGEX "^rigid/(engine/|implementation)")
set(flags -std=c++20 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Werror)

add_library(headers OBJECT)
target_include_directories(headers PRIVATE . ${folder})
target_compile_options(headers PRIVATE ${flags})

function(add_header_source name content)
  file(CONFIGURE OUTPUT headers/${name}.cpp CONTENT "${content}")
  target_sources(headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers/${name}.cpp)
endfunction()

foreach(header IN LISTS headers)
  add_header_source(${header} "#include <${header}>\n")
  string(APPEND ours "#include <${header}>\n")
  file(STRINGS ${folder}/${header} lines REGEX "^#include <[a-z_]+>")
  list(JOIN lines "\n" lines)
  string(APPEND standard "${lines}\n")
endforeach()
# The standard headers come first: on Linux they need not survive Windows's macros, and may undefine them.
add_header_source(after_macros "${standard}#include \"platform_macros.hpp\"\n${ours}")
add_header_source(after_xlib "#include <X11/Xlib.h>\n${ours}")

find_program(MINGW_CXX x86_64-w64-mingw32-g++-posix REQUIRED)
file(CONFIGURE OUTPUT after_windows.cpp CONTENT "#include <windows.h>\n${ours}")
add_custom_target(after_windows ALL COMMAND ${MINGW_CXX} ${flags} -I${folder} -fsyntax-only after_windows.cpp VERBATIM)
