adjutant_stage(grammar adjutant_values taocpp::pegtl)
