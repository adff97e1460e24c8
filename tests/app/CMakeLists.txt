adjutant_test(form adjutant_form)

if(ADJUTANT_ENGINE)
  find_program(NODE node REQUIRED)
  foreach(suite table examples)
    add_test(NAME app_${suite} COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${suite}.test.js)
    set_tests_properties(app_${suite} PROPERTIES ENVIRONMENT ADJUTANT=$<TARGET_FILE:adjutant_cli> TIMEOUT 600)
  endforeach()
endif()
