# Builds the game with reckless flags, and expects the bits of REFERENCE, the same game from rigid's own build.
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${BUILD} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
  "-DCMAKE_PREFIX_PATH=${PREFIXES}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  "-DCMAKE_CXX_FLAGS=-ffast-math -ffp-contract=fast -march=native")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} --build ${BUILD} --parallel ${cores})

function(expect_reference_hash program)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${REFERENCE} ${ARGN} OUTPUT_VARIABLE expected)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${BUILD}/${program} ${ARGN} OUTPUT_VARIABLE actual)
  if(NOT actual MATCHES "^[0-9]+$" OR NOT actual STREQUAL expected)
    message(SEND_ERROR "${program} ends with the hash ${actual}, not ${expected}")
  endif()
endfunction()

expect_reference_hash(game)
expect_reference_hash(lockstep_game scattered)
