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
  /// tell.
  OddsSeries(const Graph& graph, const Rule& query, OddsOptions options = {});

  /// As odds_of(). Situations that the query cannot tell apart may get the very same object.
  OddsPtr in(const Situation& situation);

private:
  const Graph& graph_;
  const Rule& query_;
  OddsOptions options_;
};

}  // namespace adjutant
