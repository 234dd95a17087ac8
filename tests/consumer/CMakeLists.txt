# A game that builds rigid from source: from GIT_URL through FetchContent, or else from FOLDER by add_subdirectory.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

set(FOLDER ${PROJECT_SOURCE_DIR}/../.. CACHE PATH "rigid's source")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(settings CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_RELEASE CMAKE_CXX_STANDARD CMAKE_CXX_EXTENSIONS
  CMAKE_EXE_LINKER_FLAGS CMAKE_POSITION_INDEPENDENT_CODE CMAKE_TESTING_ENABLED BUILD_SHARED_LIBS BUILD_TESTING)
foreach(setting IN LISTS settings)
  set(game_${setting} "${${setting}}")
endforeach()

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(rigid GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(rigid)
else()
  add_subdirectory(${FOLDER} _deps/rigid-build) # Where FetchContent builds, so that one tree compiles it once for both.
endif()

add_executable(hello ${rigid_SOURCE_DIR}/samples/hello/main.cpp)
target_link_libraries(hello PRIVATE rigid::rigid)

function(expect what actual expected)
  if(NOT "${actual}" STREQUAL "${expected}")
    message(SEND_ERROR "${what}: \"${actual}\", not \"${expected}\"")
  endif()
endfunction()

get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
list(REMOVE_ITEM languages RC) # Windows always has it.
expect("Languages" "${languages}" CXX)
foreach(setting IN LISTS settings)
  expect(${setting} "${${setting}}" "${game_${setting}}")
endforeach()
get_property(targets DIRECTORY ${rigid_SOURCE_DIR} PROPERTY BUILDSYSTEM_TARGETS)
if(RIGID_BUILD_DETERMINISM) # Its scenes use the optional modules.
  list(REMOVE_ITEM targets rigid_cutting rigid_particles)
endif()
expect("rigid's targets" "${targets}" "rigid;rigid_strict_math;rigid_arcade")
get_property(folders DIRECTORY ${rigid_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
list(FILTER folders INCLUDE REGEX "/(benchmarks|io|samples|tests)$")
expect("Folders besides the library" "${folders}" "")
foreach(property INTERFACE_COMPILE_DEFINITIONS INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS)
  get_property(value TARGET rigid PROPERTY ${property})
  expect(${property} "${value}" "")
endforeach()
get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
list(APPEND packages ${missing})
list(REMOVE_ITEM packages fmt Git Threads)
expect("Other packages that were looked for" "${packages}" "")
