# A game that takes every component of an installed rigid.
cmake_minimum_required(VERSION 3.25)
project(components LANGUAGES CXX)

find_package(rigid 1000 QUIET)
if(rigid_FOUND)
  message(SEND_ERROR "rigid claims to be version 1000")
endif()
find_package(rigid QUIET COMPONENTS nonsense)
if(rigid_FOUND)
  message(SEND_ERROR "rigid claims to have any component")
endif()
find_package(rigid REQUIRED COMPONENTS arcade io strict_math)

add_executable(components main.cpp)
target_link_libraries(components PRIVATE rigid::arcade rigid::io rigid::strict_math)
