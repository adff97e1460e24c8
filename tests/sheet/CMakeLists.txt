adjutant_test(sheet adjutant_sheet)
add_dependencies(test_sheet adjutant_cli)
