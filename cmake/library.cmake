# How the compiled libraries are built and linked.

function(rigid_build_as_library target)
  rigid_compile_as_core(${target})
  rigid_enable_warnings(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RIGID_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>) # It sees sources as headers.

  # Static and shared are made of the same objects. No ABI is promised, so each release has a name of its own.
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    DEFINE_SYMBOL ""
    CXX_VISIBILITY_PRESET default
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION})

  # A game's warnings are meant for its own code.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT RIGID_STRICT_WARNINGS)
    set_target_properties(${target} PROPERTIES SYSTEM ON COMPILE_WARNING_AS_ERROR OFF)
    if(NOT MSVC) # It would warn that one level overrides another.
      target_compile_options(${target} PRIVATE -w)
    endif()
  endif()
endfunction()

# Links a dependency that rigid_require has provided. An installed static library takes in the objects of one that was
# downloaded. It leaves any other for the game's link, and lists its package in the property RIGID_NEEDS.
function(rigid_link_privately target name)
  set(dependency ${rigid_${name}_target})
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${dependency}>)
  get_target_property(type ${target} TYPE)
  if(NOT RIGID_INSTALL OR NOT type STREQUAL "STATIC_LIBRARY" OR rigid_${name}_is_headers)
    return()
  endif()
  if(rigid_${name}_is_downloaded)
    get_property(original TARGET ${dependency} PROPERTY ALIASED_TARGET)
    if(original)
      set(dependency ${original})
    endif()
    if(TARGET ${dependency}-static) # pugixml's own target only points to this one.
      set(dependency ${dependency}-static)
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${dependency}>)
  else()
    target_link_libraries(${target} INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${dependency}>>)
    set_property(TARGET ${target} APPEND PROPERTY RIGID_NEEDS ${name})
  endif()
endfunction()

# An optional part, compiled from src/NAME.cpp as the core is.
function(rigid_add_module name)
  add_library(rigid_${name} ${PROJECT_SOURCE_DIR}/src/${name}.cpp)
  add_library(rigid::${name} ALIAS rigid_${name})
  target_link_libraries(rigid_${name} PUBLIC rigid::rigid)
  rigid_build_as_library(rigid_${name})
  target_compile_options(rigid_${name} PRIVATE "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O2>"
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(RIGID_OPTIMIZE_IN_DEBUG)
    target_compile_options(rigid_${name} PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
  endif()
  rigid_compile_quickly(rigid_${name} -O1)
endfunction()
