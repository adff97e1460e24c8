#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/eval/situation.hpp"

namespace adjutant {

// Each of these throws a Refusal for what it cannot take.

/// One `name=value` of a command.
Setting parse_setting(std::string_view argument);

/// The settings of a situation file: a JSON object with dotted or nested keys.
std::vector<Setting> parse_situation_file(const std::string& path, std::string_view bytes);

/// In the text of a JSON object, from the end of one of its own keys to the end of that key's value.
std::optional<std::pair<std::size_t, std::size_t>> after_key(std::string_view object, std::string_view key);

/// `1e-05` as `0.00001`, exactly. Any other text stays as it is, and so does an exponent past the limit on
/// digits.
std::string without_exponent(std::string_view written, char point = '.');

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
