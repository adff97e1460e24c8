adjutant_web_tests(npm 600)
if(ADJUTANT_ENGINE)
  add_dependencies(adjutant_tests adjutant_npm)
endif()
