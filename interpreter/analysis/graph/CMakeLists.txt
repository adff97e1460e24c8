adjutant_stage(graph adjutant_values $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
