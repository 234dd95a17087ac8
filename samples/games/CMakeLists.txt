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
rigid_build_as_sample(rigid_game_rules)

if(RIGID_BUILD_TESTBED)
  file(GLOB window_sources CONFIGURE_DEPENDS shell/*.cpp */screen.cpp)
  add_executable(rigid-games main.cpp ${window_sources})
  target_link_libraries(rigid-games PRIVATE rigid_game_rules rigid_options rigid_window rigid::strict_math)
  rigid_build_as_sample(rigid-games)
endif()
