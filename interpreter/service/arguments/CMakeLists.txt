find_package(CLI11 REQUIRED)

adjutant_stage(arguments adjutant_service CLI11::CLI11)
adjutant_embed(adjutant_arguments ${PROJECT_SOURCE_DIR}/NOTICES)
# Reading a few words takes no time, and CLI11 compiles far faster unoptimised. A page has no room for that.
if(NOT EMSCRIPTEN)
  set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
