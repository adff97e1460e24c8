# A stage is a folder of sources and a target. It may include and link only the stages that were added before it,
# so the order in CMakeLists.txt is the architecture.

# Makes `adjutant_NAME` from the current folder and those inside it. The other arguments are what it links.
function(adjutant_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(adjutant_${name} STATIC ${sources})
  target_include_directories(adjutant_${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/interpreter)
  target_link_libraries(adjutant_${name} PUBLIC fmt::fmt range-v3::range-v3 ${ARGN})

  set_target_properties(adjutant_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  adjutant_share_headers(adjutant_${name})
  adjutant_keep_order(${ARGN})
endfunction()

# Where each file is compiled alone, reading the standard library for each would take half of the time.
function(adjutant_share_headers target)
  if(ADJUTANT_UNITY)
    return()
  elseif(target STREQUAL adjutant_source)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory>
                              <optional> <random> <set> <unordered_map> <variant> <fmt/format.h>)
  else()
    target_precompile_headers(${target} REUSE_FROM adjutant_source)
  endif()
endfunction()

# Stops if the current folder reaches a stage that comes after it.
function(adjutant_keep_order)
  file(RELATIVE_PATH stage ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "^interpreter/" "" stage ${stage})
  set_property(GLOBAL APPEND PROPERTY adjutant_stages ${stage})
  get_property(allowed GLOBAL PROPERTY adjutant_stages)
  list(JOIN allowed "|" allowed)

  foreach(library IN LISTS ARGN)
    if(library MATCHES "^adjutant_" AND NOT TARGET ${library})
      message(SEND_ERROR "${stage} links ${library}, which comes after it.")
    endif()
  endforeach()
  file(GLOB_RECURSE files *.cpp *.hpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"")
    list(FILTER includes EXCLUDE REGEX "\"(${allowed}|adjutant)/")
    if(includes)
      message(SEND_ERROR "${file} reaches a stage that comes after ${stage}: ${includes}")
    endif()
  endforeach()
endfunction()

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
