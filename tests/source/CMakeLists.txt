adjutant_test(source)
