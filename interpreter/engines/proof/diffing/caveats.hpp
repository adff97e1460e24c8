#pragma once

// What "the same" does not say.

#include "engines/proof/diffing/recheck.hpp"

namespace adjutant::proof {

/// Of a rule that was found the same: whether it is proved that neither version ever has an answer, and
/// not that both only ever fault.
bool never_answers(Comparer& comparer, const Rule& rule);

/// Fills in `differs_with` for the rulings that are the same, as far as the meter's ration goes.
void try_other_options(const Game& before, const Game& after, const Premises& premises,
                       std::vector<RulingChange>& rulings, Worker& worker);

}  // namespace adjutant::proof
