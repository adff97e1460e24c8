adjutant_test(grammar)
