#pragma once

// From what a player types to what the language says. Whatever is typed ends up as one value or one name, and
// can never say more. All here throws a Refusal for what it cannot take.

#include <optional>
#include <string>
#include <string_view>

#include "analysis/game/game.hpp"
#include "base/source/function_ref.hpp"

namespace adjutant::amending {

/// With single spaces for all its spaces and line ends.
std::string one_line(std::string_view words);
/// "The attackers charge uphill" is `attackers_charge_uphill`.
std::string name_from(std::string_view words, std::string_view otherwise);
/// "heavy weapons" is `HeavyWeapons`.
std::string type_name_from(std::string_view words, std::string_view otherwise);
bool is_built_in_type(std::string_view key);
/// With a number after it, if need be.
std::string unless_taken(const std::string& name, FunctionRef<bool(const std::string&)> is_taken);
/// Between quotation marks.
std::string in_quotes(std::string_view words);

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
/// What may follow its `was`, or nothing. `node` is its value, if that is known.
std::string old_cell(const Game& game, std::string_view text, const Node* node, const Type& type);
/// Whether two cells say the same, as `6` and `6"` do.
bool cells_agree(const Game& game, std::string_view a, std::string_view b, const Type& type);

}  // namespace adjutant::amending
