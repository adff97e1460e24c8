#pragma once

#include <string>

#include "analysis/game/game.hpp"

namespace adjutant::flat {

/// The rules as amended, with their parts and charts, as one ruleset that needs no other file.
/// Throws a Refusal if a name, other than a function's, means two things in two layers.
std::string flattened(const Game& game);

}  // namespace adjutant::flat
