#pragma once

#include "proof/options.hpp"
#include "umpire/game.hpp"

namespace adjutant {

using CheckOptions = ProofOptions;

/// Every finding, failed examples included, in order of place. A witness has been replayed.
/// Throws a Refusal if an example does not compile.
Diagnostics check(const Game& game, const CheckOptions& options = {});

}  // namespace adjutant
