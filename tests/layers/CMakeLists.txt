adjutant_test(layers)
