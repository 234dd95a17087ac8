# rigid_require(NAME) provides a dependency: the enclosing project's if it has one, else the system's, else a download.
# Its target is NAME::NAME, or the first of rigid_NAME_targets that exists, and is left in rigid_NAME_target.
include(FetchContent)

set(rigid_fmt_release https://github.com/fmtlib/fmt.git 12.2.0)
set(rigid_fmt_minimum 9)
set(rigid_Catch2_release https://github.com/catchorg/Catch2.git v3.7.1)
set(rigid_cxxopts_release https://github.com/jarro2783/cxxopts.git v3.3.1)
set(rigid_cxxopts_minimum 3)

set(rigid_nlohmann_json_release https://github.com/nlohmann/json.git v3.12.0)
set(rigid_nlohmann_json_minimum 3.9)
set(rigid_pugixml_release https://github.com/zeux/pugixml.git v1.15)
set(rigid_pugixml_minimum 1.11)
set(rigid_ZLIB_release https://github.com/madler/zlib.git v1.3.1)
set(rigid_ZLIB_targets zlibstatic)
set(rigid_zstd_release https://github.com/facebook/zstd.git v1.5.7 SOURCE_SUBDIR build/cmake)
set(rigid_zstd_targets zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static libzstd_shared)

# A macro, so that what find_package defines reaches the caller.
macro(rigid_require name)
  rigid_find_target(${name})
  if(NOT rigid_${name}_target)
    if("${name}" STREQUAL "ZLIB") # Only CMake's own module finds it.
      find_package(ZLIB QUIET)
    else()
      find_package(${name} ${rigid_${name}_minimum} CONFIG QUIET)
    endif()
    rigid_find_target(${name})
  endif()
  if(NOT rigid_${name}_target)
    rigid_download(${name} ${rigid_${name}_release})
    rigid_find_target(${name})
  endif()
endmacro()

function(rigid_find_target name)
  set(rigid_${name}_target "" PARENT_SCOPE)
  foreach(target ${name}::${name} ${rigid_${name}_targets})
    if(TARGET ${target})
      set(rigid_${name}_target ${target} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(rigid_download name repository tag)
  string(TOLOWER ${name} folder)
  if(NOT EXISTS ${FETCHCONTENT_BASE_DIR}/${folder}-src)
    message(NOTICE "rigid: ${name} is not installed; fetching ${tag}")
  endif()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # So that their options yield to these variables.
  foreach(part FMT_INSTALL PUGIXML_INSTALL ZLIB_BUILD_EXAMPLES
      ZSTD_BUILD_PROGRAMS ZSTD_BUILD_SHARED ZSTD_BUILD_TESTS ZSTD_LEGACY_SUPPORT ZSTD_MULTITHREAD_SUPPORT)
    set(${part} OFF)
  endforeach()
  set(SKIP_INSTALL_ALL ON) # zlib's
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM ${ARGN})
  FetchContent_MakeAvailable(${name})
endfunction()
