set(CMAKE_UNITY_BUILD OFF)
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL serve.cpp targets.cpp)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC adjutant_asking adjutant_authoring adjutant_proving adjutant_arguments
                                          nlohmann_json::nlohmann_json)
target_compile_options(fuzz_targets PRIVATE -O0)

# These link only under the `fuzz` preset.
foreach(name rules cells roster situation serve)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL entry.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE ADJUTANT_FUZZ_TARGET=fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets -fsanitize=fuzzer)
endforeach()
