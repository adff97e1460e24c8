adjutant_test(each nlohmann_json::nlohmann_json)
add_dependencies(test_each adjutant_cli)
