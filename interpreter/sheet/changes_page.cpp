#include <algorithm>
#include <map>

#include "report/comparison_phrases.hpp"
#include "sheet/card_html.hpp"
#include "sheet/document.hpp"
#include "sheet/marks.hpp"
#include "sheet/rulings_html.hpp"
#include "sheet/sheet.hpp"
#include "source/text.hpp"

namespace adjutant::sheet {
namespace {

std::optional<Card> card_in(const Game& game, const ClauseChange& change) {
  const std::string key = folded(change.declaration);
  for (const Entry& entry : game.rulebook().entries) {
    if (!entry.in_library && entry.declaration->name.key == key &&
        entry.declaration->is_type() == change.is_type)
      return card_of(game, entry);
  }
  return std::nullopt;
}

/// The whole declaration that the change is in, with all its changes marked.
Card compared_card(const report::Comparison& comparison, const ClauseChange& change) {
  const std::optional<Card> before = card_in(*comparison.before.game, change);
  const std::optional<Card> after = card_in(*comparison.after.game, change);
  Card card = after ? *after : *before;
  if (before && after) {
    mark_changes(card, *before, *after, "");
  } else {
    card.head.marks.push_back({after ? Mark::Sort::added : Mark::Sort::removed});
  }
  return card;
}

std::vector<Card> changed_cards(const report::Comparison& comparison) {
  std::vector<Card> cards;
  std::map<std::pair<std::string, bool>, std::size_t> places;
  for (const ClauseChange& change : comparison.clauses) {
    const auto [place, is_new] =
        places.try_emplace({folded(change.declaration), change.is_type}, cards.size());
    if (is_new) cards.push_back(compared_card(comparison, change));
    for (const report::Credit& credit : report::credits_of(comparison, change))
      add_credit(cards[place->second], credit, "");
  }
  return cards;
}

/// Examples are the author's tests, so they are only named.
Html examples_html(const std::vector<Card>& cards) {
  Html all;
  for (const Card& card : cards) {
    if (card.declaration().keyword != syntax::Keyword::example) continue;
    const std::vector<Mark>& marks = card.head.marks;
    const Mark::Sort sort = marks.empty() ? Mark::Sort::changed : marks.back().sort;
    all.then(card.head.name + (sort == Mark::Sort::added     ? " (new)"
                               : sort == Mark::Sort::removed ? " (removed)"
                                                             : " (changed)"),
             "; ");
  }
  return all.empty() ? all
                     : element("div.brief", element("p", element("b", "Worked examples:") + " " + all + "."));
}

Html version_html(const Html& when, const report::Version& version) {
  const Stack& stack = version.game->stack();
  Html titles;
  for (const std::size_t top : version.game->rulebook().tops) {
    const Layer& layer = stack.layers[top];
    titles.then(element("b", title_words(layer)).then(layer.header() ? layer.header()->date : "", ", "),
                " with ");
  }
  return element("li", element("span.when", when) + " " + titles);
}

}  // namespace

std::string changes_page(const report::Comparison& comparison) {
  const Game& game = *comparison.after.game;
  const std::vector<Card> cards = changed_cards(comparison);
  Html rules;
  for (const Card& card : cards) {
    if (card.declaration().keyword != syntax::Keyword::example) rules += card_html(card) + "\n";
  }
  rules += examples_html(cards);
  Html summary = comparison.clauses.empty() ? "Nothing has changed."
                                            : "Clauses: " + report::tally(comparison.clauses) + ".";
  if (!comparison.given.empty()) summary += " The situation: " + situation_html(game, comparison.given);
  return to_page(
      {.kicker = "What changed",
       .title = title_words(book_of(game)),
       .summary = summary,
       .legend = version_html("was", comparison.before) + version_html("now", comparison.after),
       .sections = {section_html(element("span", "The rules"), rules),
                    section_html(element("span", "What it means at the table"), rulings_html(comparison))}});
}

}  // namespace adjutant::sheet
