# The fuzzer plays the editor with this too.
add_library(lsp_client STATIC EXCLUDE_FROM_ALL client/client.cpp client/fuzz.cpp)
target_include_directories(lsp_client PUBLIC ..)
target_link_libraries(lsp_client PUBLIC adjutant_lsp)
target_compile_options(lsp_client PRIVATE -O0)

adjutant_test(lsp lsp_client)
add_dependencies(test_lsp adjutant_cli)

# It links only under the `fuzz` preset.
add_executable(fuzz_editing EXCLUDE_FROM_ALL client/entry.cpp)
target_link_libraries(fuzz_editing PRIVATE lsp_client -fsanitize=fuzzer)
