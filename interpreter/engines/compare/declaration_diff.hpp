#pragma once

#include "engines/compare/clause_diff.hpp"

namespace adjutant {

/// As diff_clauses(), for one declaration of two games that have the same names. No other need be compiled.
std::vector<ClauseChange> diff_declaration(const Game& before, const Game& after, const std::string& name,
                                           bool is_type);

}  // namespace adjutant
