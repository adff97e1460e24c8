adjutant_stage(service adjutant_report)
target_compile_definitions(adjutant_service PRIVATE ADJUTANT_VERSION="${PROJECT_VERSION}")
