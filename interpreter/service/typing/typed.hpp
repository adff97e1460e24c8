#pragma once

// From what a player types to what the language says. Whatever is typed ends up as one value, and can never
// say more. All here throws a Refusal for what it cannot take.

#include <optional>
#include <string>
#include <string_view>

#include "analysis/game/game.hpp"

namespace adjutant::typing {

/// With single spaces for all its spaces and line ends.
std::string one_line(std::string_view words);
/// With spaces or `_`, in any letter case.
std::optional<std::size_t> member_typed(std::string_view typed, const Kind& kind);
/// It keeps its text alive.
struct Parsed {
  SourcePtr source;
  syntax::ExprPtr expr;
};
Parsed parsed(std::string_view text);

/// An expression. A bare number takes the type's measure.
std::string amount_from(std::string_view typed, const Type& type);
/// What may follow the `to` of a cell.
std::string cell_from(const Game& game, std::string_view typed, const Type& type);
/// Whether two cells say the same, as `6` and `6"` do.
bool cells_agree(const Game& game, std::string_view a, std::string_view b, const Type& type);

}  // namespace adjutant::typing
