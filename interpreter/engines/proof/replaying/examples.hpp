#pragma once

#include "analysis/game/game.hpp"
#include "engines/proof/solving/meter.hpp"

namespace adjutant::proof {

// An example's work is not counted in steps, so these go by the clock. Those that they have no time for come
// back as one `undecided` finding.

/// As run_examples().
Diagnostics failed_examples(const Game& game, const Meter& meter);
/// One finding for each example that holds under the old version and not under the new.
Diagnostics broken_examples(const Game& before, const Game& after, const Meter& meter);

}  // namespace adjutant::proof
