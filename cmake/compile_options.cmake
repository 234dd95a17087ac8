function(rigid_enable_warnings target)
  # A unity file has more sections than a plain object holds on Windows.
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  elseif(WIN32 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(NOT RIGID_STRICT_WARNINGS)
    return()
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wcast-qual
      -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wundef)
    # Clang 19 reports the insides of libstdc++ 12's std::stable_sort. The g++ build has this warning.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  endif()
endfunction()

# For targets that are slow to optimise and spend their time in the library.
function(rigid_optimize_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
  endif()
endfunction()

# The level of a Release build under RIGID_QUICK_COMPILE, which overrides any before it. The tests compile in half the
# time at -O0, and the library in two thirds at -O1.
function(rigid_compile_quickly target level)
  if(RIGID_QUICK_COMPILE AND NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
    if(level STREQUAL "-O0")
      target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
    endif()
  endif()
endfunction()

# Compiles a target's sources as one file, so their private names must differ.
function(rigid_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RIGID_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

function(rigid_build_as_sample target)
  rigid_compile_as_one(${target})
  rigid_enable_warnings(${target})
  rigid_optimize_lightly(${target})
  rigid_compile_quickly(${target} -O0)
endfunction()
