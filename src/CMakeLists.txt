file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^io/")
target_sources(rigid PRIVATE ${core_sources})

# The sources are compiled as two files of about equal cost, so that headers are read twice and not a hundred times.
# The AVX2 kernels stand apart, since they switch the instruction set.
foreach(source IN LISTS core_sources)
  if(source MATCHES "^(api|geometry|snapshot|validation)/")
    set_source_files_properties(${source} TARGET_DIRECTORY rigid PROPERTIES UNITY_GROUP calls)
  elseif(NOT source STREQUAL "kernels/avx2.cpp")
    set_source_files_properties(${source} TARGET_DIRECTORY rigid PROPERTIES UNITY_GROUP step)
  endif()
endforeach()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Of -O3, which takes a quarter longer to compile, only unrolling the loops over two points helps: the hot loops are
  # vectorised by hand.
  target_compile_options(rigid PRIVATE "$<$<CONFIG:Release>:-O2;-fpeel-loops>")
  # Position-independent code would inline no exported function, in case another library replaced it.
  target_compile_options(rigid PRIVATE -fno-semantic-interposition)
endif()

if(NOT EMSCRIPTEN) # There the game decides, with -pthread.
  find_package(Threads REQUIRED)
  target_link_libraries(rigid PRIVATE Threads::Threads)
endif()
