#pragma once

#include <vector>

#include "analysis/game/game.hpp"
#include "engines/compare/clause_diff.hpp"
#include "engines/compare/ruling_diff.hpp"
#include "engines/proof/options.hpp"

namespace adjutant {

using DiffOptions = ProofOptions;

/// Compares the rulings that `changes` can reach. `settings` narrow the comparison, each in the versions that
/// know its name. Throws a Refusal if neither does, or if a version refuses a value.
RulingDiff diff_rulings(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
                        const std::vector<Setting>& settings = {}, const DiffOptions& options = {});

}  // namespace adjutant
