#pragma once

#include "analysis/game/game.hpp"
#include "engines/proof/options.hpp"

namespace adjutant {

using CheckOptions = ProofOptions;

/// Every finding, failed examples included, in order of place. A witness has been replayed.
/// Throws a Refusal if an example does not compile.
Diagnostics check(const Game& game, const CheckOptions& options = {});

}  // namespace adjutant
