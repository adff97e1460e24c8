find_package(CLI11 REQUIRED)

adjutant_stage(arguments adjutant_service CLI11::CLI11)
adjutant_embed(adjutant_arguments ${PROJECT_SOURCE_DIR}/NOTICES)
if(EMSCRIPTEN)
  # The whole engine compiles it for itself, since the small one has its own in place of it.
  set_source_files_properties(options.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  # Reading a few words takes no time, and CLI11 compiles far faster unoptimised.
  set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
