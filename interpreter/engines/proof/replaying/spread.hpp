#pragma once

#include <optional>
#include <vector>

#include "engines/proof/replaying/search.hpp"
#include "engines/proof/solving/prover.hpp"

namespace adjutant::proof {

/// A number whose values are asked for.
struct Subject {
  Term term = zero;
  /// The values to look among.
  KeySet among;
  /// They are a finite run of whole numbers, and only the exact answer will do.
  bool is_finite = false;
};

/// For each subject, the values that it has where the goal is true: just those if it is finite, else a set
/// that holds them all. Nothing for one that `work` did not reach; the first have the first call on it.
/// The prover stands where the goal is true. With a `search`, only situations that it confirms count.
std::vector<std::optional<KeySet>> spread_of(Terms& terms, Prover& prover, Term goal,
                                             const std::vector<Subject>& subjects, double work,
                                             Search* search = nullptr);

}  // namespace adjutant::proof
