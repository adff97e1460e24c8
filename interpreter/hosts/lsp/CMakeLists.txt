adjutant_stage(lsp adjutant_editing nlohmann_json::nlohmann_json Threads::Threads)
