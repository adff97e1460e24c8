adjutant_stage(odds adjutant_eval)
# One unit for all the folders, so that the small functions of a distribution are inlined where it is added up.
get_target_property(odds_sources adjutant_odds SOURCES)
set_source_files_properties(${odds_sources} PROPERTIES UNITY_GROUP odds)
# g++ 12 does not see that a Loop takes its address back from the engine when it ends.
target_compile_options(adjutant_odds PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-pointer>)
