#pragma once

// What the workings of a ruling say of why it differs. blame.hpp puts that to the test.

#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {

/// Of some places in `changes`: all but those to members of rosters that the situation does not lead to.
std::vector<std::size_t> changes_in_play(const Difference& difference,
                                         const std::vector<ClauseChange>& changes,
                                         std::vector<std::size_t> places);

/// Of some places in `changes`: those that seem to make the difference in that situation.
std::vector<std::size_t> likely_causes(const Difference& difference, const std::vector<ClauseChange>& changes,
                                       const std::vector<std::size_t>& places, Meter& meter);

}  // namespace adjutant::proof
