adjutant_stage(proof adjutant_compare adjutant_fast adjutant_odds)

# Where Z3 is not a library, the host defines open_smt_session(): see solving/smt.hpp.
if(EMSCRIPTEN)
  set_source_files_properties(z3/z3_library.cpp z3/z3_session.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  # It is loaded when a proof needs it, under the name that stays without the development package.
  pkg_check_modules(z3 REQUIRED z3)
  file(REAL_PATH ${z3_LINK_LIBRARIES} z3_file)
  cmake_path(GET z3_file FILENAME z3_file)
  target_compile_definitions(adjutant_proof PRIVATE ADJUTANT_Z3_FILE="${z3_file}")
  target_include_directories(adjutant_proof SYSTEM PRIVATE ${z3_INCLUDE_DIRS})
  target_link_libraries(adjutant_proof PUBLIC ${CMAKE_DL_LIBS} Threads::Threads)
endif()
