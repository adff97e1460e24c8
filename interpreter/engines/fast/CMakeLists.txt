adjutant_stage(fast adjutant_eval)
