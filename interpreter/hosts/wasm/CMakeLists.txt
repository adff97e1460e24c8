# The interpreter as WebAssembly. It is a project of its own, since it has a compiler of its own; ../CMakeLists.txt
# builds it. It leaves engine.js, which starts it, and engine.base64, which is the module compressed.
cmake_minimum_required(VERSION 3.21)
project(adjutant_engine LANGUAGES CXX)

set(HEADER_FOLDER /usr/include CACHE PATH "Where the header-only libraries are installed")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

# The system's include folder also holds its C library, which must not be seen.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(library boost concepts fmt meta nlohmann range std tao)
  file(CREATE_LINK ${HEADER_FOLDER}/${library} ${PROJECT_BINARY_DIR}/include/${library} SYMBOLIC)
endforeach()

add_executable(engine)
foreach(stage base/source base/values ../grammar analysis/layers analysis/graph analysis/compile analysis/game
        engines/eval engines/odds engines/umpire render/document render/report service/form hosts/wasm)
  file(GLOB sources CONFIGURE_DEPENDS ${root}/interpreter/${stage}/*.cpp)
  # This folder stands in for the files that need native libraries, and the page has no use for the others.
  list(FILTER sources EXCLUDE REGEX "/(source/unicode|document/(html|markdown|markup|panels)|grammar/(dump|formatter|landmarks)|umpire/(situation_file|variation))\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/report/(catalogue|comparison[a-z_]*|listing[a-z_]*|odds_[a-z]*|rows|spreadsheet)\\.cpp$")
  string(MAKE_C_IDENTIFIER ${stage} group)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  target_sources(engine PRIVATE ${sources})
endforeach()

set_target_properties(engine PROPERTIES
  CXX_STANDARD 20 CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_MODE GROUP LINK_DEPENDS ${PROJECT_SOURCE_DIR}/unicode.js)
target_include_directories(engine PRIVATE ${root} ${root}/interpreter)
target_include_directories(engine SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(engine PRIVATE NDEBUG FMT_HEADER_ONLY)
target_compile_options(engine PRIVATE -Os -fwasm-exceptions -ffile-prefix-map=${root}=
  -include ${PROJECT_SOURCE_DIR}/library_gaps.hpp)
# A higher level of linking takes longer than all the compiling, and the page is small enough.
target_link_options(engine PRIVATE
  -O1 -Wl,--strip-all -fwasm-exceptions --no-entry --js-library=${PROJECT_SOURCE_DIR}/unicode.js
  -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
  -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=24MB
  -sEXPORTED_FUNCTIONS=_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=allocateUTF8,UTF8ToString)
add_custom_command(TARGET engine POST_BUILD
  COMMAND gzip -9 --no-name --keep --force engine.wasm
  COMMAND base64 --wrap=0 < engine.wasm.gz > engine.base64)
