adjutant_test(typed)
