# Each is built if its library is installed.
find_package(SDL2 2.0.18 CONFIG QUIET)
if(SDL2_FOUND)
  add_executable(rigid-sdl2 EXCLUDE_FROM_ALL sdl2.cpp)
  target_link_libraries(rigid-sdl2 PRIVATE rigid::rigid SDL2::SDL2 $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>)
  rigid_enable_warnings(rigid-sdl2)
endif()

find_package(SFML 2 CONFIG QUIET COMPONENTS graphics)
if(SFML_FOUND)
  add_executable(rigid-sfml EXCLUDE_FROM_ALL sfml.cpp)
  target_link_libraries(rigid-sfml PRIVATE rigid::rigid sfml-graphics)
  rigid_enable_warnings(rigid-sfml)
endif()
