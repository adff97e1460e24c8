adjutant_test(release nlohmann_json::nlohmann_json)
add_dependencies(test_release adjutant_cli)

foreach(release 1.0.0 1.1.0)
  add_executable(program_${release} EXCLUDE_FROM_ALL ${release}/program.cpp)
  set_target_properties(program_${release} PROPERTIES CXX_STANDARD 17)
  target_link_libraries(program_${release} PRIVATE adjutant::adjutant)
  add_dependencies(test_release program_${release})
endforeach()
