if(ADJUTANT_ENGINE)
  add_dependencies(adjutant_tests adjutant_extension)
  add_test(NAME extension COMMAND ${PROJECT_SOURCE_DIR}/tests/node_modules/.bin/tsx
                                  ${CMAKE_CURRENT_SOURCE_DIR}/extension.test.ts)
  set_tests_properties(extension PROPERTIES TIMEOUT 600 ENVIRONMENT ADJUTANT_WASM=${PROJECT_BINARY_DIR}/wasm)
endif()
