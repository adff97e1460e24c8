#pragma once

// A `change` leaves a description as it was, so "Guns reach 12 inches" can stand over a rule that says 18.

#include <string_view>

#include "analysis/game/game.hpp"

namespace adjutant {

/// The revision since which the description may no longer be true, or null. `clause` is a path inside the
/// declaration, or empty for the declaration itself.
const Revision* outdated_by(const Game& game, const Entry& entry, std::string_view clause = {});

/// A note on each such description.
Diagnostics older_words_in(const Game& game);

}  // namespace adjutant
