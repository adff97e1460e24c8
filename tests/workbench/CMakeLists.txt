adjutant_test(workbench adjutant_bench adjutant_authoring adjutant_arguments adjutant_web
              nlohmann_json::nlohmann_json)

if(ADJUTANT_ENGINE)
  file(GLOB suites CONFIGURE_DEPENDS *.test.ts)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME workbench_${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/node_modules/.bin/tsx ${suite})
    set_tests_properties(workbench_${name} PROPERTIES ENVIRONMENT ADJUTANT=$<TARGET_FILE:adjutant_cli> TIMEOUT 900)
  endforeach()
endif()
