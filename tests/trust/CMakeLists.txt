adjutant_test(trust adjutant_proof)
