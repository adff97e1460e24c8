adjutant_stage(words adjutant_report)
