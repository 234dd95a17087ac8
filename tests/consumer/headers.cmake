# Compiles each public header alone, and all of them after the macros of windows.h and X11/Xlib.h.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${rigid_SOURCE_DIR}/include ${rigid_SOURCE_DIR}/include/*.hpp)

add_library(headers OBJECT)
target_include_directories(headers PRIVATE .)
target_link_libraries(headers PRIVATE rigid::rigid)
set_target_properties(headers PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF OPTIMIZE_DEPENDENCIES ON) # No library.
target_compile_options(headers PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Werror)

function(add_header_source name content)
  file(CONFIGURE OUTPUT headers/${name}.cpp CONTENT "${content}")
  target_sources(headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers/${name}.cpp)
endfunction()

foreach(header IN LISTS headers)
  add_header_source(${header} "#include <${header}>\n")
  string(APPEND ours "#include <${header}>\n")
  file(STRINGS ${rigid_SOURCE_DIR}/include/${header} lines REGEX "^#include <[a-z_]+>")
  list(JOIN lines "\n" lines)
  string(APPEND standard "${lines}\n")
endforeach()
# The standard headers come first: on Linux they need not survive Windows's macros, and may undefine them.
add_header_source(after_macros "${standard}#include \"platform_macros.hpp\"\n${ours}")
