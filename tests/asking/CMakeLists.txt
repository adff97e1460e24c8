adjutant_test(asking adjutant_fast Threads::Threads)
