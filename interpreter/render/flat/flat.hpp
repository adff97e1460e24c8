#pragma once

#include <string>

#include "analysis/game/game.hpp"

namespace adjutant::flat {

/// The rules as amended, with their parts and charts, as one ruleset that needs no other file.
/// Throws a Refusal if one file cannot say the same, as where a name means two things in two layers.
std::string flattened(const Game& game);

}  // namespace adjutant::flat
