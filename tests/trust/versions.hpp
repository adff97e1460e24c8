#pragma once

#include <string>
#include <vector>

#include "engines/compare/clause_diff.hpp"
#include "support/pairs.hpp"

namespace adjutant::test {

/// Two versions, and every situation in which `diff` must compare them.
struct Versions {
  /// Throws BeyondEnumeration if they have no situation in common.
  Versions(GamePtr old_game, GamePtr new_game, Options options = Options::own);

  /// A change lies beneath it.
  bool is_reached(const Rule& rule) const;
  /// Such a roll may be compared by its odds, or throw by throw where it is left as it was.
  bool reads_reached_roll(const Rule& rule) const;
  /// The new version's rules that have a ruling in both.
  std::vector<const Rule*> shared_rules() const;

  GamePtr before;
  GamePtr after;
  std::vector<ClauseChange> changes;
  std::vector<Pair> pairs;
};

/// What enumeration finds of one of the shared rules.
struct Differences {
  Differences(const Versions& versions, const Rule& rule);

  std::vector<const Pair*> pairs;
  /// Less those where only the chance of one fault against another moves, which `odds` does not tell.
  std::vector<const Pair*> shown_pairs;
  /// The first of those, if there is one.
  std::string plainest;
  bool is_always_unknown = true;
  bool is_ever_unknown = false;
  /// It is always unknown or a fault.
  bool never_answers = true;
};

}  // namespace adjutant::test
