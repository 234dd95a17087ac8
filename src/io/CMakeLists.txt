foreach(dependency nlohmann_json pugixml ZLIB zstd)
  rigid_require(${dependency})
endforeach()

file(GLOB io_sources CONFIGURE_DEPENDS *.cpp)
add_library(rigid_io ${io_sources})
add_library(rigid::io ALIAS rigid_io)
target_link_libraries(rigid_io
  PUBLIC rigid::rigid rigid::arcade
  PRIVATE fmt::fmt ${rigid_nlohmann_json_target} ${rigid_pugixml_target} ${rigid_ZLIB_target} ${rigid_zstd_target})
set_target_properties(rigid_io PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${RIGID_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
target_compile_options(rigid_io PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
rigid_compile_as_core(rigid_io)
rigid_enable_warnings(rigid_io)
rigid_optimize_lightly(rigid_io)

# Three files of about the same weight.
foreach(source IN LISTS io_sources)
  get_filename_component(name ${source} NAME)
  if(name MATCHES "^scene_")
    set(group scenes)
  elseif(name MATCHES "^(tiled|ldtk|map_|properties)")
    set(group maps)
  else()
    set(group files)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
