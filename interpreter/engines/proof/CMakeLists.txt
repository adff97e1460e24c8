adjutant_stage(proof adjutant_compare adjutant_fast adjutant_odds)

# Where Z3 is not a library, the host defines open_smt_session(): see solving/smt.hpp.
if(EMSCRIPTEN)
  set_source_files_properties(z3/z3_session.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)
  target_link_libraries(adjutant_proof PUBLIC PkgConfig::z3 Threads::Threads)
endif()
