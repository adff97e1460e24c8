#pragma once

#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "render/sheet/html.hpp"

namespace adjutant::sheet {

/// One without cards is left out.
struct Section {
  /// May be empty.
  Html heading;
  std::vector<Html> cards;
};

struct Document {
  /// What sort of page it is, over the title.
  std::string kicker;
  std::string title;
  /// Under the title.
  Html summary;
  Html legend;
  std::vector<Section> sections;
  /// On a screen, short sections share one set of columns.
  bool packs_sections = false;
};

/// The whole file.
std::string to_page(const Document& document);

/// Without a title of its own, a layer goes by its file's name.
std::string title_words(const Layer& layer);
/// The ruleset that the other layers amend.
const Layer& book_of(const Game& game);

}  // namespace adjutant::sheet
