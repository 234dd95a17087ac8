add_executable(rigid-bench arcade.cpp calls.cpp drawing.cpp heap.cpp liquid.cpp main.cpp report.cpp scaling.cpp
  snapshots.cpp terrain.cpp tiles.cpp)
target_link_libraries(rigid-bench PRIVATE rigid_cli rigid::arcade rigid::strict_math)
rigid_compile_as_one(rigid-bench)
rigid_enable_warnings(rigid-bench)
rigid_compile_quickly(rigid-bench -O0)

# Only an installed Box2D is used. Its joint definitions changed in 3.2.
find_package(box2d 3.2 CONFIG QUIET HINTS $ENV{BOX2D_PREFIX})
if(box2d_FOUND)
  message(STATUS "rigid: rigid-bench compares with Box2D ${box2d_VERSION}")
  find_package(Threads REQUIRED)
  target_sources(rigid-bench PRIVATE box2d_world.cpp)
  set_source_files_properties(box2d_world.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(rigid-bench PRIVATE box2d::box2d Threads::Threads)
  target_compile_definitions(rigid-bench PRIVATE RIGID_BOX2D_VERSION="${box2d_VERSION}")
endif()
