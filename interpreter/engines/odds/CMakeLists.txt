adjutant_stage(odds adjutant_eval)
# One unit for all the folders, so that the small functions of a distribution are inlined where it is added up.
get_target_property(odds_sources adjutant_odds SOURCES)
set_source_files_properties(${odds_sources} PROPERTIES UNITY_GROUP odds)
