#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant::flat {

struct Renamed {
  GamePtr game;
  /// A sentence for each function that has a new name.
  std::vector<std::string> remarks;
};

/// A layer's function may hide a built-in or library one that other layers go on calling. One file cannot
/// have both, so this gives the same rules with each such function under a name of its own.
/// Throws a Refusal if they then do not compile.
Renamed without_hiding(const Game& game);

}  // namespace adjutant::flat
