adjutant_stage(source PkgConfig::utf8proc)
