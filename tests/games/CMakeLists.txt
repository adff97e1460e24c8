adjutant_test(games adjutant_proof)
