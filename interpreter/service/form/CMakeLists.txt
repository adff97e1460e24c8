adjutant_stage(form adjutant_report)
