adjutant_stage(eval adjutant_graph)
