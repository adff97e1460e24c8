#pragma once

#include <string>

#include "umpire/game.hpp"

namespace adjutant::author {

/// The rules as amended, with their parts and charts, as one ruleset that needs no other file.
/// Throws a Refusal if one name means two things in two layers, which no single file can say.
std::string flattened(const Game& game);

}  // namespace adjutant::author
