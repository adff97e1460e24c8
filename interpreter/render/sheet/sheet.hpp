#pragma once

// The pages for the table. Each is one HTML file with no script, which asks nothing of the network.
//
// A declaration becomes a card of plain words (card.hpp). Comparing the cards of two versions marks what
// changed (marks.hpp), and both pages draw their cards alike (card_html.hpp).

#include <string>

#include "render/report/comparison.hpp"

namespace adjutant::sheet {

/// The quick-reference sheet of the rules as amended.
std::string reference_page(const Game& game);
/// What a revision changed, in the rules and in the rulings.
std::string changes_page(const report::Comparison& comparison);

}  // namespace adjutant::sheet
