#pragma once

// The quick-reference sheet. Each declaration becomes a card of plain words (card.hpp), on which each layer's
// changes are marked (history.hpp), and the cards are drawn chapter by chapter.

#include "analysis/game/game.hpp"
#include "render/document/page.hpp"

namespace adjutant::report {

struct SheetOptions {
  /// The rules as played, with no word of how they came to be so.
  bool is_clean = false;
  /// Only what the rules' `questions` need.
  bool is_brief = false;
};

struct ReferenceSheet {
  Page page;
  Masthead masthead;
};

ReferenceSheet reference_sheet(const Game& game, const SheetOptions& options = {});

}  // namespace adjutant::report
