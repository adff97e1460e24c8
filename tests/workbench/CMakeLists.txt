adjutant_test(workbench adjutant_bench adjutant_authoring adjutant_arguments adjutant_web
              nlohmann_json::nlohmann_json)
adjutant_web_tests(workbench 900)
