# rigid_require(NAME) provides a dependency: the enclosing project's if it has one, else the system's, else a download.
include(FetchContent)

set(rigid_fmt_release https://github.com/fmtlib/fmt.git 12.2.0)
set(rigid_fmt_minimum 9)
set(rigid_Catch2_release https://github.com/catchorg/Catch2.git v3.7.1)
set(rigid_cxxopts_release https://github.com/jarro2783/cxxopts.git v3.3.1)
set(rigid_cxxopts_minimum 3)

# A macro, so that what find_package defines reaches the caller.
macro(rigid_require name)
  if(NOT TARGET ${name}::${name})
    find_package(${name} ${rigid_${name}_minimum} CONFIG QUIET)
  endif()
  if(NOT TARGET ${name}::${name})
    rigid_download(${name} ${rigid_${name}_release})
  endif()
endmacro()

function(rigid_download name repository tag)
  message(STATUS "rigid: ${name} is not installed; fetching ${tag}")
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_STANDARD 20)
  set(FMT_INSTALL OFF)
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(${name})
endfunction()
