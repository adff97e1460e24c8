adjutant_test(stdlib adjutant_umpire)
