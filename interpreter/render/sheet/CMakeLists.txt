adjutant_stage(sheet adjutant_report)
adjutant_embed(adjutant_sheet sheet.css changes.css)
