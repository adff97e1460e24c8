#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "render/report/json.hpp"

namespace adjutant::web {

/// One switch, choice or stepper on the page.
struct Control {
  enum class Section : std::uint8_t { facts, dice, by_hand, options, agreed };

  /// What the page keeps its text under: `attacker.morale`, `stack.count`, `stack.2.men`.
  std::string key;
  /// The heading that it stands under, such as its unit. May be empty.
  std::string group;
  std::string label;
  std::string description;
  Section section = Section::facts;
  /// A scalar, but for a pool of dice or another value that is typed out whole.
  Type type;
  /// What the player gave, once it has been read.
  std::optional<Value> value;
  std::optional<Value> usual;
  /// Why what the player gave was refused.
  std::string error;
  /// For a pool of like dice, what one of them can show.
  std::vector<std::string> faces;
  /// What the page threw for it.
  std::string thrown;
  /// The answer waits for it.
  bool is_needed = false;
};

/// A scalar as its control holds it: a number has no measure.
std::string control_text(const Value& value, const Type& type);
report::Json control_json(const Game& game, const Control& control);

}  // namespace adjutant::web
