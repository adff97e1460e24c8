#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {

/// Whether `diff` gives a verdict on it.
bool is_ruling(const Rule& rule);

/// The situations that one `diff` compares.
struct Premises {
  std::vector<Setting> given;
  /// The folded names of the rolls that are part of the situation.
  std::unordered_set<std::string> thrown;
};

/// Those of the settings whose names the game knows. Throws a Refusal for a value that it does not take.
Situation situation_of(const Game& game, std::vector<Setting> settings);

/// Compares some rulings again, in other versions or under other options, with all that lies beneath them.
/// `tell` gets each place in `names` with its answer, while the comparer stands at any difference.
void recheck(const Game& before, const Game& after, const Premises& premises, Comparer::Narrowing narrowing,
             const std::vector<std::string>& names, Worker& worker,
             FunctionRef<void(std::size_t, Answer, Comparer&)> tell);

}  // namespace adjutant::proof
