adjutant_test(service adjutant_asking adjutant_authoring adjutant_proving adjutant_arguments
              nlohmann_json::nlohmann_json)
