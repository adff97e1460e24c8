#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "base/values/writing.hpp"
#include "engines/eval/situation.hpp"

namespace adjutant {

/// A name, and the values that it takes in turn.
struct Variation {
  std::string name;
  Type type;
  std::vector<Value> values;
};

/// Every choice of a value for each name is a case. They are numbered with the last name changing fastest.
struct Variations {
  std::vector<Variation> names;

  /// Throws a Refusal past the limit.
  std::size_t case_count() const;
  /// The place, among its values, of what one name is in one case.
  std::size_t choice_in(std::size_t place, std::size_t name) const;
  const Value& value_in(std::size_t place, std::size_t name) const {
    return names[name].values[choice_in(place, name)];
  }
  std::vector<Setting> settings_in(std::size_t place, Style style = Style::exact) const;
};

// Each of these throws a Refusal for what it cannot take.

void add_variation(Variations& variations, Variation more);
/// With no values yet.
Variation varied_name(const Game& game, std::string_view name);
/// `name=1..12`, `name=green..elite`, `name=2,4,8`, `name=Kind`, or just the name, for all that its type
/// allows.
Variation read_variation(const Game& game, std::string_view text);

/// The situation of each case. What is varied overrides what is `given`. It borrows the game and the
/// variations, of which it passes over any that has no name. Its methods throw a Refusal for a setting that
/// is wrong in every case.
class Cases {
public:
  Cases(const Game& game, const std::vector<Setting>& given, const Variations& variations);
  Cases(const Cases&) = delete;
  Cases& operator=(const Cases&) = delete;

  /// Null if it breaks an assumption or has an impossible roll. It is good until the next call.
  const Situation* situation_in(std::size_t place);
  /// Why the first such case cannot arise.
  const Diagnostics& first_refusal() const { return first_refusal_; }

private:
  const Situation* read_from_text(std::size_t place);

  const Game& game_;
  const Variations& variations_;
  std::vector<Setting> fixed_;
  /// What a roll can show depends on the rest, so each case must then be read afresh.
  bool goes_by_text_ = false;
  Situation situation_;
  /// Where in that situation each name's value goes.
  std::vector<Value*> slots_;
  Situation read_;
  Diagnostics first_refusal_;
};

}  // namespace adjutant
