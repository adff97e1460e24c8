adjutant_test(golden)
add_dependencies(test_golden adjutant_cli)
