#pragma once

#include "engines/odds/odds.hpp"

namespace adjutant::odds {

/// The assumptions that some throw of the query's dice breaks.
std::vector<RuledOut> throws_ruled_out(const Graph& graph, const Rule& query, const Situation& situation,
                                       const OddsOptions& options);

}  // namespace adjutant::odds
