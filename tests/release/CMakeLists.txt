adjutant_test(release nlohmann_json::nlohmann_json)

add_executable(program_1.0.0 EXCLUDE_FROM_ALL 1.0.0/program.cpp)
set_target_properties(program_1.0.0 PROPERTIES CXX_STANDARD 17)
target_link_libraries(program_1.0.0 PRIVATE adjutant::adjutant)
add_dependencies(test_release adjutant_cli program_1.0.0)
