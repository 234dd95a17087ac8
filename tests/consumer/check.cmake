# Builds the game with reckless flags, without and then with link-time optimisation, and expects the pinned bits.
# Both share a tree, so only what the setting changes is compiled twice.
set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
if(NOT jobs)
  cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
endif()

foreach(lto OFF ON)
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET COMMAND
    ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${BUILD} -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=${lto} "-DCMAKE_CXX_FLAGS=-ffast-math -ffp-contract=fast -march=native"
    -DRIGID_BUILD_DETERMINISM=ON)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    ${CMAKE_COMMAND} --build ${BUILD} --parallel ${jobs} --target rigid-determinism)
  message(STATUS "With link-time optimisation ${lto}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${BUILD}/bin/rigid-determinism)
endforeach()
