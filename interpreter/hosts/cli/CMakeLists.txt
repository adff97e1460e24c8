find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(adjutant_commands STATIC ${sources})
target_link_libraries(adjutant_commands PUBLIC adjutant::adjutant adjutant_proof adjutant_sheet adjutant_web CLI11::CLI11 Threads::Threads)
# Reading a few words takes no time, and CLI11 compiles far faster unoptimised.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
target_link_libraries(adjutant_commands PUBLIC adjutant_author PkgConfig::libedit)

add_executable(adjutant_cli main.cpp)
set_target_properties(adjutant_cli PROPERTIES OUTPUT_NAME adjutant)
target_link_libraries(adjutant_cli PRIVATE adjutant_commands)
adjutant_keep_order()
