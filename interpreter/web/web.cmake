# What is made from the TypeScript, with the engine inside it. Only the WebAssembly build makes it; a native build
# runs one of those, of this same project, in its folder `wasm`.

set(web_folder ${CMAKE_CURRENT_LIST_DIR})

# A build that may be installed has the engine if it can. One for debugging is spared the wait.
find_program(EMCMAKE emcmake)
set(wants_engine OFF)
if(EMSCRIPTEN OR (EMCMAKE AND EXISTS ${web_folder}/node_modules AND NOT CMAKE_BUILD_TYPE MATCHES "^(Debug|None)$"))
  set(wants_engine ON)
endif()
option(ADJUTANT_ENGINE "Build the WebAssembly engine into the program, for `app` and `workbench`."
       ${wants_engine})
if(NOT ADJUTANT_ENGINE)
  return()
endif()
if(NOT EXISTS ${web_folder}/node_modules)
  message(FATAL_ERROR "The engine needs its npm packages. Run `npm ci` in ${web_folder}.")
endif()

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web_folder}/command/* ${web_folder}/engine/* ${web_folder}/library/*
     ${web_folder}/page/* ${web_folder}/phone/* ${web_folder}/tools/* ${web_folder}/umpire/* ${web_folder}/workbench/*)
list(APPEND web_sources ${web_folder}/package-lock.json ${PROJECT_SOURCE_DIR}/NOTICES
     ${PROJECT_SOURCE_DIR}/grammar/vscode/adjutant.tmLanguage.json)

if(EMSCRIPTEN)
  set(wasm_build ${PROJECT_BINARY_DIR})
else()
  set(wasm_build ${PROJECT_BINARY_DIR}/wasm)
endif()
set(phone_parts ${wasm_build}/phone/page.html ${wasm_build}/phone/offline.js ${wasm_build}/phone/manifest.json)
set(workbench_parts ${wasm_build}/workbench/workbench.html ${wasm_build}/workbench/workbench.js
                    ${wasm_build}/workbench/workbench.json)

# Makes the target `adjutant_NAME`, which runs tools/NAME.ts to write `outputs`. The rest are the engines it holds.
function(adjutant_bundle name outputs)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${web_folder}/node_modules/.bin/tsx ${web_folder}/tools/${name}.ts ${wasm_build} ${PROJECT_VERSION}
    DEPENDS ${web_sources} ${ARGN}
    COMMENT "Bundling the ${name}")
  add_custom_target(adjutant_${name} DEPENDS ${outputs})
endfunction()

if(EMSCRIPTEN)
  return()
endif()

find_program(EMCMAKE emcmake REQUIRED)
# When it builds for size, Emscripten 3.1.6 inlines nothing unless it is told to, and then each accessor is a call.
set(ADJUTANT_WASM_FLAGS "-Oz -finline-functions -DNDEBUG" CACHE STRING "How the WebAssembly engine is optimised")
get_target_property(headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
# Debian's Emscripten needs Debian's Node modules, which another Node.js does not look for.
set(emscripten_environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs --unset=CXXFLAGS --unset=LDFLAGS)
set(configure_wasm
    ${emscripten_environment} ${EMCMAKE} ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${wasm_build}
    -G ${CMAKE_GENERATOR} --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=${ADJUTANT_WASM_FLAGS}
    -DADJUTANT_HEADERS=${headers} -DADJUTANT_WERROR=${ADJUTANT_WERROR} -DADJUTANT_TESTS=OFF)
set(build_wasm ${emscripten_environment} ${CMAKE_COMMAND} --build ${wasm_build} --parallel 2 --target)
