#pragma once

#include "engines/compare/clause_diff.hpp"
#include "engines/movers/movers.hpp"

namespace adjutant {

/// Gives each case that is listed the shift that each change brings alone. Throws a Refusal past a limit.
void add_shares(Movers& movers, const std::vector<ClauseChange>& changes, const MoversQuestion& question);

}  // namespace adjutant
