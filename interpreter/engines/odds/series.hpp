#pragma once

#include <memory>

#include "engines/odds/odds.hpp"

namespace adjutant {

using OddsPtr = std::shared_ptr<const Odds>;

/// The odds of one query in many situations, which share all the work that they can. It borrows the graph and
/// the query, and serves one thread.
class OddsSeries {
public:
  /// The budget is for each situation. The job is asked whether to stop, but progress is the caller's to
  /// tell. It shares work with `twin`, which may be of another version of the rules. Neither may be used once
  /// the graph or query of the other is gone.
  OddsSeries(const Graph& graph, const Rule& query, OddsOptions options = {},
             const OddsSeries* twin = nullptr);
  OddsSeries(OddsSeries&&) noexcept;
  ~OddsSeries();

  /// As odds_of(), but `assumed` may also hold a default that only a throw which cannot be made would read.
  /// Situations that come to the same may get the very same object.
  OddsPtr in(const Situation& situation);

private:
  class Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace adjutant
