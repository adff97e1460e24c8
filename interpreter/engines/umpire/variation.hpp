#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/odds/odds.hpp"

namespace adjutant {

/// A name, and the values that it takes in turn.
struct Variation {
  std::string name;
  Type type;
  std::vector<Value> values;
};

/// The odds of one query under every choice of values for one or two names.
struct OddsTable {
  std::vector<Variation> variations;
  /// The last name changes fastest. There are no odds where the situation cannot arise.
  std::vector<std::optional<Odds>> cases;

  /// The value that one variation has in one case.
  const Value& value_in(std::size_t place, std::size_t variation) const;
  /// Every outcome of any case.
  std::set<Value> outcomes() const;
};

// Each of these throws a Refusal for what it cannot take.

/// `name=1..12`, `name=green..elite`, `name=2,4,8`, `name=Kind`, or just the name, for all that its type
/// allows.
Variation read_variation(const Game& game, std::string_view text);

/// What is varied overrides what is `given`. The job's progress is in cases.
OddsTable odds_table(const Game& game, const Rule& query, const std::vector<Setting>& given,
                     std::vector<Variation> variations, const OddsOptions& options = {});

}  // namespace adjutant
