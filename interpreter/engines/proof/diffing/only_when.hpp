#pragma once

#include <vector>

#include "engines/proof/diffing/comparer.hpp"
#include "engines/proof/replaying/spread.hpp"

namespace adjutant::proof {

/// A fact, option or roll that a difference may hang on.
struct Suspect {
  std::string name;
  Type type;
  Subject subject;
  /// Where it stands when they are listed.
  std::size_t place = 0;
};

/// The inputs of the difference that was last found, those nearest a change first. `is_changed` is by
/// Rule::id in the new version.
std::vector<Suspect> suspects_of(Comparer& comparer, const std::vector<bool>& is_changed);

/// Each suspect that has only some of its values where the goal is true. See spread_of().
std::vector<Setting> only_when(Terms& terms, Prover& prover, Term goal, const std::vector<Suspect>& suspects,
                               double work, Search* search = nullptr);

}  // namespace adjutant::proof
