#pragma once

#include <vector>

#include "analysis/game/game.hpp"
#include "render/report/json.hpp"

namespace adjutant::bench {

/// Each question, with the facts that it needs, and those that have few enough values to go through them all.
report::Json questions_json(const Game& game);
/// The umpire's entries for a situation, such as a finding's. Throws a Refusal.
report::Json entries_json(const Game& game, const std::vector<Setting>& settings);

}  // namespace adjutant::bench
