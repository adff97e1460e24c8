adjutant_web_tests(extension 600)
if(ADJUTANT_ENGINE)
  add_dependencies(adjutant_tests adjutant_extension)
endif()
