adjutant_test(values Boost::boost)
