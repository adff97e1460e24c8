#include "engines/odds/series.hpp"

namespace adjutant {

OddsSeries::OddsSeries(const Graph& graph, const Rule& query, OddsOptions options)
    : graph_(graph), query_(query), options_(std::move(options)) {
  options_.job.on_progress = nullptr;
}

OddsPtr OddsSeries::in(const Situation& situation) {
  return std::make_shared<const Odds>(odds_of(graph_, query_, situation, options_));
}

}  // namespace adjutant
