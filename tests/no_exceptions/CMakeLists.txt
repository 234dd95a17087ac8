add_executable(rigid-no-exceptions main.cpp)
target_link_libraries(rigid-no-exceptions PRIVATE rigid::io)
rigid_enable_warnings(rigid-no-exceptions)
rigid_optimize_lightly(rigid-no-exceptions)
