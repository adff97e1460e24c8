adjutant_stage(flat adjutant_report)
