adjutant_stage(document adjutant_source)
adjutant_embed(adjutant_document page.css print.css)
