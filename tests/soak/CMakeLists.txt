# The tests sample what rigid-soak runs at length.
add_library(rigid_soak STATIC editor.cpp extremes.cpp random_play.cpp reference.cpp ../support/reference_collision.cpp)
target_include_directories(rigid_soak PUBLIC ..)
target_link_libraries(rigid_soak PUBLIC rigid::rigid)
set_target_properties(rigid_soak PROPERTIES UNITY_BUILD ${RIGID_UNITY_BUILD})
target_compile_options(rigid_soak PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

rigid_require(cxxopts)
add_executable(rigid-soak EXCLUDE_FROM_ALL churn.cpp main.cpp ../support/failing_heap.cpp)
target_link_libraries(rigid-soak PRIVATE rigid_soak rigid::arcade cxxopts::cxxopts fmt::fmt)
target_compile_definitions(rigid-soak PRIVATE CXXOPTS_NO_REGEX)

foreach(target rigid_soak rigid-soak)
  rigid_compile_as_core(${target})
  rigid_enable_warnings(${target})
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
endforeach()
