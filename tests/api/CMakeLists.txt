adjutant_test(api adjutant::adjutant)
