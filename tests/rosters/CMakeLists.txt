adjutant_test(rosters)
add_dependencies(test_rosters adjutant_cli)
