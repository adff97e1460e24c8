adjutant_test(trust)
