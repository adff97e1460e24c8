#pragma once

#include "engines/movers/movers.hpp"
#include "render/changes/comparison.hpp"

namespace adjutant::bench {

/// A comparison for a narrow panel: a line and a card for each ruling that differs, those that players ask
/// for first.
report::Json digest_json(const report::Comparison& comparison);
report::Json movers_json(const report::Comparison& comparison, const Movers& movers, std::size_t most_rows);

}  // namespace adjutant::bench
