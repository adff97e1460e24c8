# The engine as WebAssembly, in two sizes that are linked from the same stages. Each is a module, and the script that
# starts it. web/engine/engine.ts is the other side of this host.

set_source_files_properties(../../base/source/unicode.cpp TARGET_DIRECTORY adjutant_source
                            PROPERTIES HEADER_FILE_ONLY ON)

add_library(adjutant_wasm OBJECT host.cpp host_files.cpp serve.cpp unicode.cpp)
target_link_libraries(adjutant_wasm PUBLIC adjutant_arguments adjutant_asking adjutant_form)
adjutant_keep_order()

function(adjutant_engine name exports)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE adjutant_wasm)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
  # A higher level of linking takes longer than all the compiling, and gains little.
  target_link_options(${name} PRIVATE
    -O1 -Wl,--strip-all,--compress-relocations -fwasm-exceptions --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js
    -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0 -sTOTAL_STACK=16MB -sINITIAL_MEMORY=32MB
    -sEXPORTED_FUNCTIONS=${exports})
endfunction()

adjutant_engine(adjutant_small _serve,_ask_prepared,_bytes_in_use small.cpp plain_options.cpp prepared.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-Oz")
  # Most of the time goes in these, so they are worth their room.
  foreach(stage source graph eval fast proof)
    target_compile_options(adjutant_${stage} PRIVATE -Os)
  endforeach()
  foreach(stage values odds)
    target_compile_options(adjutant_${stage} PRIVATE -O2)
  endforeach()
  # Templates make many functions that are alike. Joining them, and then tidying, takes a quarter off the download.
  find_program(WASM_OPT wasm-opt REQUIRED)
  set(module ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/adjutant_small.wasm)
  add_custom_command(TARGET adjutant_small POST_BUILD
    COMMAND ${WASM_OPT} --enable-exception-handling --enable-bulk-memory --duplicate-function-elimination
            --merge-similar-functions --duplicate-function-elimination --reorder-locals -O1 --reorder-functions
            ${module} -o ${module}
    VERBATIM)
endif()

adjutant_engine(adjutant_whole _serve,_run,_lsp,_bytes_in_use whole.cpp lsp.cpp solver.cpp terminal.cpp
                ../../service/arguments/options.cpp)
target_link_libraries(adjutant_whole PRIVATE adjutant_amending adjutant_authoring adjutant_proving adjutant_web
                      adjutant_lsp adjutant_bench)

adjutant_bundle(workbench "${workbench_parts}" adjutant_whole)
adjutant_bundle(npm ${PROJECT_BINARY_DIR}/adjutant-${PROJECT_VERSION}.tgz adjutant_small adjutant_whole
                ${workbench_parts})
add_dependencies(adjutant_npm adjutant_workbench)
file(GLOB extension_sources CONFIGURE_DEPENDS ../../web/extension/* ${PROJECT_SOURCE_DIR}/grammar/vscode/*)
adjutant_bundle(extension ${PROJECT_BINARY_DIR}/adjutant.vsix ${extension_sources}
                ${PROJECT_BINARY_DIR}/adjutant-${PROJECT_VERSION}.tgz)
add_dependencies(adjutant_extension adjutant_npm)
