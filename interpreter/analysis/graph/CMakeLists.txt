adjutant_stage(graph adjutant_values)
