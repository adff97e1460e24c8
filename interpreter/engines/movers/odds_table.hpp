#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engines/odds/series.hpp"
#include "engines/umpire/variation.hpp"

namespace adjutant {

/// The odds of one query in each case that can arise.
struct OddsTable {
  struct Case {
    std::size_t place = 0;
    OddsPtr odds;
  };

  Variations variations;
  /// In the order of their places, unless only the top ones were wanted.
  std::vector<Case> cases;
  bool is_ranked = false;
  /// Of all the cases that can arise, those below the top too.
  std::size_t arising = 0;
  Odds remarks;

  /// Every outcome of any of `cases`.
  std::set<Value> outcomes() const;
};

/// With `top`, which is for a number or a yes/no, it keeps so many cases of greatest mean. The job is told
/// how many cases are done. Throws a Refusal.
OddsTable odds_table(const Game& game, const Rule& query, const std::vector<Setting>& given,
                     Variations variations, const OddsOptions& options = {},
                     std::optional<std::size_t> top = std::nullopt);

/// Gathers the defaults, the warnings and the causes of many odds, without their outcomes.
void add_remarks(Odds& remarks, const Odds& odds);

/// Counts the memory of the odds that a result holds, and throws a Refusal past the limit.
void count_held(std::size_t& bytes, const Odds& odds);

}  // namespace adjutant
