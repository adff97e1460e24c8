#pragma once

// What can be asked of some rules, and what each question may need to be told.

#include <string>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant {

struct Askable {
  const Rule* rule = nullptr;
  /// Facts without a default, and then rolls. Any one situation may need fewer.
  std::vector<std::string> needs;
  /// Facts and options that have a default.
  std::vector<std::string> optional;
  /// The rules are so vast that its lists were cut short.
  bool is_cut_short = false;
  /// A `questions` line names it.
  bool leads = false;
};

/// Those that lead, and then the rest in the order written.
std::vector<Askable> questions_of(const Game& game);

}  // namespace adjutant
