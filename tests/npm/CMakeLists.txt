if(NOT ADJUTANT_ENGINE)
  return()
endif()

add_dependencies(adjutant_tests adjutant_npm)
foreach(name package memory)
  add_test(NAME npm_${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/node_modules/.bin/tsx
                                    ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.ts)
  set_tests_properties(npm_${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "ADJUTANT=$<TARGET_FILE:adjutant_cli>;ADJUTANT_WASM=${PROJECT_BINARY_DIR}/wasm")
endforeach()
