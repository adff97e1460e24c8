adjutant_test(compile)
