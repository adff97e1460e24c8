#pragma once

// What stands in the rules, as an amendment would say it.

#include <optional>
#include <string>

#include "analysis/game/game.hpp"

namespace adjutant::typing {

/// As it stands, ready to be typed over. `field` is the place of a field of its record.
std::string typed_in(const Cell& cell, const Type& type, std::optional<std::size_t> field = {});

/// What may follow `was`, which leaves out all that `if` groups do. Empty if that cannot be said.
std::string was_of(const Game& game, const Cell& cell, const Type& type,
                   std::optional<std::size_t> field = {});
std::string was_of(const syntax::ExprPtr& value);

}  // namespace adjutant::typing
