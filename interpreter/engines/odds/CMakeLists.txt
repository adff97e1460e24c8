adjutant_stage(odds adjutant_eval)
