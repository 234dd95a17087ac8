add_library(rigid_cutting cutting.cpp)
add_library(rigid::cutting ALIAS rigid_cutting)
target_link_libraries(rigid_cutting PUBLIC rigid::rigid)
rigid_build_as_library(rigid_cutting)
# As in the core.
target_compile_options(rigid_cutting PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2>"
  $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
if(RIGID_OPTIMIZE_IN_DEBUG)
  target_compile_options(rigid_cutting PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
endif()
rigid_compile_quickly(rigid_cutting -O0)
