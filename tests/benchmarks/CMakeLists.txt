# One program a folder, outside the tests. `tests/benchmarks/run` builds and runs them all.
add_custom_target(adjutant_benchmarks)

function(adjutant_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(bench_${name} PRIVATE ${ARGN})
  add_dependencies(adjutant_benchmarks bench_${name})
endfunction()

adjutant_benchmark(process)
adjutant_benchmark(rulings adjutant::adjutant fmt::fmt)
adjutant_benchmark(odds adjutant_disk adjutant_heap nlohmann_json::nlohmann_json)
adjutant_benchmark(proof adjutant_proof adjutant_disk adjutant_heap nlohmann_json::nlohmann_json)
adjutant_benchmark(typing adjutant_lsp adjutant_disk adjutant_heap)
adjutant_benchmark(verdicts adjutant_proof adjutant_disk adjutant_heap)
adjutant_benchmark(undecided adjutant_proof adjutant_test_support)
