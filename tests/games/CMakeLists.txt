adjutant_test(games adjutant_proof nlohmann_json::nlohmann_json)
add_dependencies(test_games adjutant_cli)
