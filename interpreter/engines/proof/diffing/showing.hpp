#pragma once

#include "engines/proof/diffing/real_situations.hpp"

namespace adjutant::proof {

/// Fills in the situation of a ruling that differs, its answers and its odds, and returns the difference as
/// it is shown. `work` is for all that can be done without. Throws a Refusal if it cannot be replayed.
Difference show_difference(Comparer& comparer, const RealSituations& situations, RulingChange& ruling,
                           double work);

}  // namespace adjutant::proof
