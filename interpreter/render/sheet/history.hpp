#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/sheet/card.hpp"
#include "render/sheet/chapters.hpp"

namespace adjutant::report {

/// Each errata file and variant, by its place in the stack, with the letter that stands for it. Errata come
/// first.
std::vector<std::pair<std::size_t, std::string>> letters_of(const Game& game);

/// The cards of a game, by anchor_of() their entries.
using Cards = std::map<std::string, Card>;

/// One for each declaration that stands, with no marks yet.
Cards cards_of(const Vocabulary& vocabulary, const std::vector<Chapter>& chapters);

/// Marks what each layer did, with its reasons, and adds a card for each declaration that it removed.
void mark_history(Cards& cards, const Game& game);

}  // namespace adjutant::report
