cmake_minimum_required(VERSION 3.21)
project(adjutant VERSION 1.1.0 DESCRIPTION "An interpreter for wargame rules as data" LANGUAGES CXX)

option(ADJUTANT_PROGRAM "Build and install the adjutant command, and not just the library" ${PROJECT_IS_TOP_LEVEL})
option(ADJUTANT_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ADJUTANT_WERROR "Treat warnings as errors" OFF)
option(ADJUTANT_UNITY "Compile each folder as one unit: quicker from cold, slower after an edit" ON)

set(CMAKE_UNITY_BUILD ${ADJUTANT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${ADJUTANT_WERROR}>:-Werror>)
# g++ 12 takes a temporary in one arm of a `?:` to dangle when it is destroyed.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
# In one unit, g++ takes every source for a header, and loses track of inlined optionals.
if(ADJUTANT_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage -Wno-maybe-uninitialized)
endif()

if(EMSCRIPTEN)
  include(interpreter/hosts/wasm/libraries.cmake)
endif()
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(pegtl REQUIRED)
find_package(range-v3 REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

add_subdirectory(interpreter)

if(ADJUTANT_TESTS AND ADJUTANT_PROGRAM AND NOT EMSCRIPTEN)
  enable_testing()
  add_subdirectory(tests)
endif()
