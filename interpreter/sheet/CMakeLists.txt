# Builds text files into a target. It declares `std::string_view adjutant::embedded::page_css();` for page.css.
function(adjutant_embed target)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${output} -DNAME=${name} -P ${script}
      DEPENDS ${file} ${script}
      COMMENT "Embedding ${file}")
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endforeach()
endfunction()

adjutant_stage(sheet adjutant_report)
adjutant_embed(adjutant_sheet sheet.css changes.css print.css)
