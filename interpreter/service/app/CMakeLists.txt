adjutant_stage(web adjutant_service)
if(NOT ADJUTANT_ENGINE)
  return()
endif()

if(EMSCRIPTEN)
  adjutant_bundle(phone "${phone_parts}" adjutant_small)
else()
  # The other build knows what is stale. This only says when to ask it.
  set(engine_sources ${web_sources})
  foreach(folder ../../../grammar ../../../rules ../../../stdlib ../../base ../../analysis ../../engines ../../render ..
                 ../../hosts/lsp ../../hosts/wasm)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*)
    list(APPEND engine_sources ${sources})
  endforeach()
  add_custom_command(
    OUTPUT ${phone_parts} ${workbench_parts}
    COMMAND ${configure_wasm} > ${CMAKE_CURRENT_BINARY_DIR}/wasm.log
    COMMAND ${build_wasm} adjutant_phone adjutant_workbench
    DEPENDS ${engine_sources}
    COMMENT "Compiling the engine to WebAssembly"
    VERBATIM)
  add_custom_target(adjutant_npm COMMAND ${build_wasm} adjutant_npm DEPENDS ${phone_parts}
                    COMMENT "Packing for npm" USES_TERMINAL VERBATIM)
  add_custom_target(adjutant_extension COMMAND ${build_wasm} adjutant_extension
                    COMMENT "Packing the extension" USES_TERMINAL VERBATIM)
  add_dependencies(adjutant_extension adjutant_npm)
  adjutant_embed(adjutant_web ${workbench_parts})
  target_compile_definitions(adjutant_web PRIVATE ADJUTANT_HAS_WORKBENCH)
endif()
adjutant_embed(adjutant_web ${phone_parts})
target_compile_definitions(adjutant_web PRIVATE ADJUTANT_HAS_ENGINE)
