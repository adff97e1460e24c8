adjutant_stage(grammar adjutant_values taocpp::pegtl)
# The productions make this unit so large that g++ would give up inlining even `std::min`.
target_compile_options(adjutant_grammar PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
