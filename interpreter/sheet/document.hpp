#pragma once

#include <string>
#include <vector>

#include "sheet/html.hpp"
#include "umpire/game.hpp"

namespace adjutant::sheet {

struct Document {
  /// What sort of page it is, over the title.
  std::string kicker;
  std::string title;
  /// Under the title.
  Html summary;
  Html legend;
  std::vector<Html> sections;
  /// On a screen, short sections share one set of columns.
  bool packs_sections = false;
};

/// The whole file.
std::string to_page(const Document& document);
/// Nothing, if there are no cards. A section may have no heading.
Html section_html(const Html& heading, const Html& cards);

/// Without a title of its own, a layer goes by its file's name.
std::string title_words(const Layer& layer);
/// The ruleset that the other layers amend.
const Layer& book_of(const Game& game);

}  // namespace adjutant::sheet
