#pragma once

#include <string>
#include <vector>

#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {

/// The situations of the examples of two versions, which are those that their author has in mind.
class RealSituations {
public:
  RealSituations(const Game& before, const Game& after, const Job& job);

  /// For each input that some example gives, the middle one of their values.
  Situation typical(bool of_new) const;
  /// As the old version has them.
  std::vector<Situation> all() const;
  /// Moves the difference to an example's situation, if one shows it as well within the meter's ration, and
  /// says whose. A fact without a default that the example leaves out stays as it is.
  std::string move_to_example(Difference& difference, Comparer& comparer) const;

private:
  struct Example {
    std::string name;
    Situation before;
    Situation after;
  };

  std::vector<Example> examples_;
};

/// Puts an ordinary throw in place of a handful of dice that the prover picked, if one shows the difference
/// as well within the meter's ration.
void throw_ordinary_dice(Difference& difference, Comparer& comparer);

}  // namespace adjutant::proof
