# The platformer's map goes into the program, which then runs from anywhere.
file(READ platformer/meadow.tmx meadow)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS platformer/meadow.tmx)
configure_file(platformer/meadow.cpp.in meadow.cpp @ONLY)

# The rules need no window, so the tests link them.
add_library(rigid_game_rules STATIC EXCLUDE_FROM_ALL
  fruit/pilot.cpp fruit/rules.cpp
  slingshot/castle.cpp slingshot/pilot.cpp slingshot/rules.cpp
  platformer/level.cpp platformer/pilot.cpp platformer/rules.cpp ${CMAKE_CURRENT_BINARY_DIR}/meadow.cpp)
target_include_directories(rigid_game_rules PUBLIC ..)
target_link_libraries(rigid_game_rules PUBLIC rigid::rigid rigid::io PRIVATE rigid::strict_math)
set(targets rigid_game_rules)

if(RIGID_BUILD_TESTBED)
  file(GLOB window_sources CONFIGURE_DEPENDS shell/*.cpp */screen.cpp)
  add_executable(rigid-games main.cpp ${window_sources})
  target_link_libraries(rigid-games PRIVATE rigid_game_rules rigid_options rigid_window rigid::strict_math)
  list(APPEND targets rigid-games)
endif()

foreach(target IN LISTS targets)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RIGID_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  rigid_enable_warnings(${target})
  rigid_optimize_lightly(${target})
endforeach()
