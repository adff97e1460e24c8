#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/eval/situation.hpp"

namespace adjutant {

// Each of these throws a Refusal for what it cannot take.

/// One `name=value` of a command.
Setting parse_setting(std::string_view argument);

enum class Assumptions : std::uint8_t { checked, unchecked };

/// Reads each value by its name's type. It refuses a name that is set twice to different values, a value
/// out of range, a throw that cannot be made, and a situation that breaks an assumption.
Situation read_situation(const Game& game, const std::vector<Setting>& settings,
                         Assumptions assumptions = Assumptions::checked);

/// The first that is false there, or null.
const Rule* broken_assumption(const Graph& graph, const Situation& situation);

/// As read_situation(), for the `given` lines of an example.
Situation read_situation(const Game& game, const syntax::Declaration& example);

/// The value of one setting, whether or not it can arise. Of a record, that of one of its fields.
/// `separator` is that of the spreadsheet's file which it comes from.
Value read_alone(const Game& game, const Setting& setting, char separator = '|');

/// `upper`, after all of `lower` that it does not override. Giving a record overrides each of its fields.
std::vector<Setting> overlaid(std::vector<Setting> lower, const std::vector<Setting>& upper);

}  // namespace adjutant
