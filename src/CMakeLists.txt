file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER core_sources EXCLUDE REGEX "^io/")
target_sources(rigid PRIVATE ${core_sources})
