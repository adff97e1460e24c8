add_dependencies(adjutant_tests adjutant_package)
foreach(way installed fetched)
  add_test(NAME ${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${way} ${PROJECT_BINARY_DIR}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${way} PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};fmt_DIR=${fmt_DIR}"
    TIMEOUT 900)
endforeach()
# A program must be linked with whatever the library was compiled with, such as a sanitizer.
set_property(TEST installed APPEND PROPERTY ENVIRONMENT "LDFLAGS=${CMAKE_CXX_FLAGS}")
# It is a second build of the library.
set_tests_properties(fetched PROPERTIES LABELS slow)
