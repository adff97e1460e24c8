#pragma once

// At the end of a long chain of dice, it is hard to find a throw that comes out otherwise. It is easy to find
// a situation in which the versions ask something else of the dice, and then the odds can say.

#include "engines/proof/replaying/search.hpp"

namespace adjutant::proof {

/// True where something that the odds hang on seems to differ. Each list is one version's deciders.
Term deciders_differ(Terms& terms, TermList before, TermList after);

/// Walks from each start to where `lead` is true, and says yes if it stands where the search's replay shows a
/// difference. Otherwise it may have come to where `goal` is true, for the search to go on from.
bool shows_along(Term lead, Term goal, const std::vector<Prover::Trail>& trails, Prover& prover,
                 Search& search);

}  // namespace adjutant::proof
