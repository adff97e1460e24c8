adjutant_stage(game adjutant_compile)
