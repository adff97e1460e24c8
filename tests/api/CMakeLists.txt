adjutant_test(api adjutant::adjutant Threads::Threads)
