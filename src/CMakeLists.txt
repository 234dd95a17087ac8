# Each folder is compiled as one file, which takes a third of the time. The kernels differ in their instruction sets.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^io/")
target_sources(rigid PRIVATE ${core_sources})
foreach(source IN LISTS core_sources)
  string(REGEX MATCH "^[^/]+" group ${source})
  if(RIGID_WHOLE_UNITY_BUILD AND NOT source STREQUAL "kernels/avx2.cpp")
    set(group whole)
  endif()
  if(NOT group STREQUAL "kernels")
    set_source_files_properties(${source} TARGET_DIRECTORY rigid PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

if(NOT EMSCRIPTEN) # There the game decides, with -pthread.
  find_package(Threads REQUIRED)
  target_link_libraries(rigid PRIVATE Threads::Threads)
endif()
