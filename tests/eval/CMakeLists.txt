adjutant_test(eval)
