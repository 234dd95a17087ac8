# A game that takes rigid through FetchContent. check.cmake builds it.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

set(game_flags "${CMAKE_CXX_FLAGS}")
include(FetchContent)
FetchContent_Declare(rigid SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../..)
FetchContent_MakeAvailable(rigid)

function(expect what actual expected)
  if(NOT "${actual}" STREQUAL "${expected}")
    message(SEND_ERROR "${what}: \"${actual}\", not \"${expected}\"")
  endif()
endfunction()

get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
expect("Languages" "${languages}" CXX)
expect("The game's flags" "${CMAKE_CXX_FLAGS}" "${game_flags}")
get_property(targets DIRECTORY ${rigid_SOURCE_DIR} PROPERTY BUILDSYSTEM_TARGETS)
expect("rigid's targets" "${targets}" "rigid;rigid_strict_math;rigid_arcade")
get_property(folders DIRECTORY ${rigid_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
list(FILTER folders INCLUDE REGEX "/(benchmarks|io|samples|tests)$")
expect("Folders besides the library" "${folders}" "")
foreach(property INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS COMPILE_WARNING_AS_ERROR)
  get_property(value TARGET rigid PROPERTY ${property})
  expect(${property} "${value}" "")
endforeach()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE rigid::rigid)

add_executable(lockstep_game game.cpp)
target_link_libraries(lockstep_game PRIVATE rigid::rigid rigid::strict_math)

include(headers.cmake)
