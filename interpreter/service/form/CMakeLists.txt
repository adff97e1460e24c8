adjutant_stage(form adjutant_asking)
