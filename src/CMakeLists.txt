# Each file compiles one list of include/rigid/engine/units, so that they build side by side and an edit costs one.
# The other files here are the optional modules.
target_sources(rigid PRIVATE api.cpp arcade.cpp exact.cpp kernels.cpp stages.cpp state.cpp toolkit.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Of -O3, which takes a quarter longer to compile, only unrolling the loops over two points helps: the hot loops are
  # vectorised by hand.
  target_compile_options(rigid PRIVATE "$<$<CONFIG:Release>:-O2;-fpeel-loops>")
  # Position-independent code would inline no exported function, in case another library replaced it.
  target_compile_options(rigid PRIVATE -fno-semantic-interposition)
endif()

# Unoptimised, a step is too slow to play a game with.
if(RIGID_OPTIMIZE_IN_DEBUG)
  if(MSVC)
    string(REGEX REPLACE "[/-](RTC[1csu]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
    set(CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}" PARENT_SCOPE) # They conflict with /O2.
  endif()
  target_compile_options(rigid PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
endif()

if(NOT EMSCRIPTEN) # There the game decides, with -pthread.
  find_package(Threads REQUIRED)
  target_link_libraries(rigid PRIVATE Threads::Threads)
endif()
