file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.rules ${PROJECT_SOURCE_DIR}/rules/*.csv
     ${PROJECT_SOURCE_DIR}/stdlib/*.rules)
# The list is a file of its own, so that a game which is removed leaves the bundle too.
file(CONFIGURE OUTPUT bundled.txt CONTENT "${bundled}")
add_custom_command(
  OUTPUT bundled.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS bundle.cmake ${CMAKE_CURRENT_BINARY_DIR}/bundled.txt ${bundled}
  COMMENT "Bundling the games and the standard library")

adjutant_stage(layers adjutant_grammar)
target_sources(adjutant_layers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/bundled.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/bundled.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
