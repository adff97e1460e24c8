#pragma once

#include <vector>

#include "compare/clause_diff.hpp"
#include "compare/ruling_diff.hpp"
#include "proof/options.hpp"
#include "umpire/game.hpp"

namespace adjutant {

using DiffOptions = ProofOptions;

/// Compares the rulings that `changes` can reach. `settings` narrow the comparison, each in the versions that
/// know its name. Throws a Refusal if neither does, or if a version refuses a value.
RulingDiff diff_rulings(const Game& before, const Game& after, const std::vector<ClauseChange>& changes,
                        const std::vector<Setting>& settings = {}, const DiffOptions& options = {});

}  // namespace adjutant
