adjutant_stage(disk adjutant_service)
