# The flags under which floats give the same bits on every platform. A target's options follow CMAKE_CXX_FLAGS on the
# command line, so these win over a game's -ffast-math.
include(CheckCXXSymbolExists)

if(MSVC)
  set(rigid_float_flags /fp:precise)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    list(APPEND rigid_float_flags /clang:-ffp-contract=off)
    set(rigid_no_lto_flag -fno-lto)
  else()
    set(rigid_no_lto_flag /GL-)
  endif()
else()
  # -fno-fast-math resets the other two, so it comes first.
  set(rigid_float_flags -fno-fast-math -ffp-contract=off -fno-math-errno)
  set(rigid_no_lto_flag -fno-lto)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    check_cxx_symbol_exists(__i386__ "" RIGID_TARGETS_X86_32)
    if(RIGID_TARGETS_X86_32)
      list(APPEND rigid_float_flags -msse2 -mfpmath=sse) # The x87 rounds to 80 bits.
    endif()
  endif()
endif()

# For the library, and for tests that include its private headers. Link-time optimisation is off because it would
# inline the engine into functions that have the game's flags.
function(rigid_compile_as_core target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE RIGID_FLAVOR=core)
  target_compile_options(${target} PRIVATE ${rigid_float_flags} ${rigid_no_lto_flag})
  set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${configuration} configuration)
    set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${configuration} OFF)
  endforeach()
endfunction()
