#pragma once

// The text of new files. Both are laid out, and pass their checks as they stand.

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant::service {

/// "Night fight", for `club/night-fight.rules`.
std::string title_for(const std::string& path);

/// A small game that shows each of the main declarations.
std::string starting_ruleset(const std::string& title);

struct LayerPlan {
  std::string title;
  bool is_errata = false;
  /// As they are to be written.
  std::vector<std::string> amends;
};

/// It amends nothing yet. Its comments hold amendments to `game`'s own rules, which work once their `#` goes.
std::string starting_layer(const LayerPlan& plan, const Game& game);

}  // namespace adjutant::service
