adjutant_test(values)
