#pragma once

#include "analysis/game/game.hpp"

namespace adjutant {

/// `game`, with each thing that a `rename` in either version pairs with one of `other` under the name that it
/// has there, so that the two can be compared name by name. Its own names still work. Its entries, parts,
/// rules and inputs are in the same places as in `game`, which it is if no name differs.
GamePtr in_names_of(const Game& game, const Game& other);

}  // namespace adjutant
