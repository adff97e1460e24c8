adjutant_stage(sheet adjutant_words)
