find_package(Catch2 REQUIRED)

add_library(adjutant_test_support STATIC EXCLUDE_FROM_ALL)
file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.cpp)
target_sources(adjutant_test_support PRIVATE ${support_sources})
target_include_directories(adjutant_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(adjutant_test_support PUBLIC Catch2::Catch2 adjutant_umpire)
set_source_files_properties(support/shell.cpp PROPERTIES
  COMPILE_DEFINITIONS ADJUTANT_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# Tests spend their time in the stages, and compile several times faster unoptimised.
target_compile_options(adjutant_test_support PUBLIC -O0)
adjutant_share_headers(adjutant_test_support)

add_custom_target(adjutant_tests)

# One program for the tests of the current folder. They run from the project's root.
function(adjutant_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(test_${name} PRIVATE adjutant_test_support ${ARGN})
  adjutant_share_headers(test_${name})
  add_dependencies(adjutant_tests test_${name})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# A test for each TypeScript suite of the current folder: FOLDER_NAME, or FOLDER if the suite is named for it.
function(adjutant_web_tests folder timeout)
  if(NOT ADJUTANT_ENGINE)
    return()
  endif()
  file(GLOB suites CONFIGURE_DEPENDS *.test.ts)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    if(NOT name STREQUAL folder)
      set(name ${folder}_${name})
    endif()
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/node_modules/.bin/tsx ${suite})
    set_tests_properties(${name} PROPERTIES TIMEOUT ${timeout}
                         ENVIRONMENT "ADJUTANT=$<TARGET_FILE:adjutant_cli>;ADJUTANT_WASM=${PROJECT_BINARY_DIR}/wasm")
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
