cmake_minimum_required(VERSION 3.25)
project(tune LANGUAGES CXX)

include(FetchContent)
set(RIGID_BUILD_TESTBED ON)
FetchContent_Declare(rigid GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
FetchContent_MakeAvailable(rigid)

add_executable(tune main.cpp)
target_link_libraries(tune PRIVATE rigid::testbed)
