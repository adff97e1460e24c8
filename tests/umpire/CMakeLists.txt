adjutant_test(umpire)
