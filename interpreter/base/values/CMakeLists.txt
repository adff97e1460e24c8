adjutant_stage(values adjutant_source Boost::boost PkgConfig::gmp)
