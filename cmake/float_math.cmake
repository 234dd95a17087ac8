# The flags under which floats give the same bits on every platform. A target's options follow CMAKE_CXX_FLAGS on the
# command line, so these win over a game's -ffast-math.
include(CheckCXXSourceCompiles)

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
  check_cxx_source_compiles("#if !defined(__i386__) && !defined(__x86_64__)\n#error\n#endif\nint main() {}"
    RIGID_TARGETS_X86)
  if(RIGID_TARGETS_X86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
    list(APPEND rigid_float_flags -msse2 -mfpmath=sse) # The x87 rounds to 80 bits.
  endif()
  if(RIGID_TARGETS_X86 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Under -march=native, GCC 12's vectoriser fuses a product of rotations in spite of -ffp-contract=off.
    list(APPEND rigid_float_flags -mno-fma -mno-fma4 -mno-avx512f)
  endif()
  if(EMSCRIPTEN)
    # Under -msimd128, this vectoriser makes Emscripten 3.1.6 compute wrong values from correct scalar code.
    list(APPEND rigid_float_flags -fno-slp-vectorize)
  endif()
endif()

# For the library, and for tests that include its private headers. Link-time optimisation is off because it would
# inline the engine into functions that have the game's flags.
function(rigid_compile_as_core target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE RIGID_FLAVOR=core)
  target_compile_options(${target} PRIVATE ${rigid_float_flags} ${rigid_no_lto_flag})
  if(RIGID_TARGETS_X86 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC clears and copies a record with `rep stos` and `rep movs`, which take long to start.
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  endif()
  if(EMSCRIPTEN AND RIGID_WASM_SIMD)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
  set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)
  foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER ${configuration} configuration)
    set_property(TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${configuration} OFF)
  endforeach()
endfunction()
