adjutant_test(notices nlohmann_json::nlohmann_json)
