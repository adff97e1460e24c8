find_program(NODE node)
if(NODE)
  add_test(NAME highlighting COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/highlighting.test.js)
endif()
