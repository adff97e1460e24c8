adjutant_test(proof adjutant_proof)
