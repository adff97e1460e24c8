# A build that may be installed has the engine if it can. One for debugging is spared the wait.
find_program(EMCMAKE emcmake)
set(wants_engine OFF)
if(EMCMAKE AND NOT CMAKE_BUILD_TYPE MATCHES "^(Debug|None)$")
  set(wants_engine ON)
endif()
option(ADJUTANT_ENGINE "Build the WebAssembly engine into the program, for `app`. It needs Emscripten." ${wants_engine})

adjutant_stage(web adjutant_service adjutant_sheet)
file(GLOB page CONFIGURE_DEPENDS ../../web/phone/*.html ../../web/phone/*.css ../../web/phone/*.js)
adjutant_embed(adjutant_web ${page})

if(ADJUTANT_ENGINE)
  find_program(EMCMAKE emcmake REQUIRED)
  set(engine ${CMAKE_CURRENT_BINARY_DIR}/engine)
  get_target_property(headers fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
  file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/grammar/*.?pp ${PROJECT_SOURCE_DIR}/interpreter/*.?pp ../../hosts/wasm/*)
  list(FILTER engine_sources EXCLUDE REGEX "/(api|author|cli|compare|proof|sheet)/[^/]*$")
  # Debian's Emscripten needs Debian's Node modules, which another Node.js does not look for.
  set(environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs --unset=CXXFLAGS --unset=LDFLAGS)
  add_custom_command(
    OUTPUT ${engine}/engine.js ${engine}/engine.base64
    COMMAND ${environment} ${EMCMAKE} ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR}/interpreter/hosts/wasm -B ${engine}
            -G ${CMAKE_GENERATOR} -DHEADER_FOLDER=${headers} > ${CMAKE_CURRENT_BINARY_DIR}/engine.log 2>&1
    COMMAND ${environment} ${CMAKE_COMMAND} --build ${engine} --parallel 2
    DEPENDS ${engine_sources}
    COMMENT "Compiling the engine to WebAssembly")
  adjutant_embed(adjutant_web ../../hosts/wasm/worker.js ${engine}/engine.js ${engine}/engine.base64)
  target_compile_definitions(adjutant_web PRIVATE ADJUTANT_HAS_ENGINE)
endif()
