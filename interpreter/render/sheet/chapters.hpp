#pragma once

// Each file of a book is a chapter. What a layer brings goes into the chapter of the same name, or else
// beside the rule that it serves, so that no chapter comes twice.

#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/game/game.hpp"

namespace adjutant::report {

struct Chapter {
  std::string title;
  /// Those that were removed too.
  std::vector<const Entry*> entries;
};

/// In the order written. The library has none, unless it is what was asked for.
std::vector<Chapter> chapters_of(const Game& game);

/// Without a title of its own, a layer goes by its file's name.
std::string title_words(const Layer& layer);
/// The ruleset that the other layers amend.
const Layer& book_of(const Game& game);

}  // namespace adjutant::report
