pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

adjutant_stage(commands adjutant_asking adjutant_authoring adjutant_proving adjutant_web adjutant_arguments
               adjutant_disk adjutant_lsp PkgConfig::libedit Threads::Threads)

add_executable(adjutant_cli main.cpp)
set_target_properties(adjutant_cli PROPERTIES OUTPUT_NAME adjutant)
target_link_libraries(adjutant_cli PRIVATE adjutant_commands adjutant_heap)
