adjutant_stage(author adjutant_flat)
