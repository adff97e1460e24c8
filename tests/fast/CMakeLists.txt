adjutant_test(fast adjutant_fast)
