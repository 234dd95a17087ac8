# A whole game, on an installed rigid. docs/packaging.md has the other ways to take it.
cmake_minimum_required(VERSION 3.25)
project(hello LANGUAGES CXX)

find_package(rigid 0.2 REQUIRED)

add_executable(hello main.cpp)
target_link_libraries(hello PRIVATE rigid::rigid)
