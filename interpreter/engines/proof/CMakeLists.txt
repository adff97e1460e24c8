pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)
adjutant_stage(proof adjutant_compare adjutant_fast adjutant_odds PkgConfig::z3 Threads::Threads)
