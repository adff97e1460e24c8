adjutant_test(cli nlohmann_json::nlohmann_json)
add_dependencies(test_cli adjutant_cli)
