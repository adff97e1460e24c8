#include <algorithm>
#include <map>

#include "base/source/text.hpp"
#include "render/report/comparison_phrases.hpp"
#include "render/sheet/card_html.hpp"
#include "render/sheet/document.hpp"
#include "render/sheet/marks.hpp"
#include "render/sheet/rulings_html.hpp"
#include "render/sheet/sheet.hpp"

namespace adjutant::sheet {
namespace {

std::optional<Card> card_in(const Edition& edition, const ClauseChange& change) {
  const Entry* entry = edition.find(folded(change.declaration), change.is_type);
  return entry != nullptr ? std::optional(card_of(edition, *entry)) : std::nullopt;
}

/// A whole declaration, of which at least one version exists, with all its changes marked.
Card compared_card(const std::optional<Card>& before, const std::optional<Card>& after) {
  Card card = after ? *after : *before;
  if (before && after) {
    mark_changes(card, *before, *after, "");
  } else {
    card.head.marks.push_back({after ? Mark::Sort::added : Mark::Sort::removed});
  }
  return card;
}

std::vector<Card> changed_cards(const Edition& after, const report::Comparison& comparison) {
  const Edition before(*comparison.before.game);
  std::vector<Card> cards;
  std::map<std::pair<std::string, bool>, std::size_t> places;
  for (const ClauseChange& change : comparison.clauses) {
    const auto [place, is_new] =
        places.try_emplace({folded(change.declaration), change.is_type}, cards.size());
    if (is_new) cards.push_back(compared_card(card_in(before, change), card_in(after, change)));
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
  const Edition edition(game);
  const std::vector<Card> cards = changed_cards(edition, comparison);
  std::vector<Html> rules;
  for (const Card& card : cards) {
    if (card.declaration().keyword != syntax::Keyword::example) rules.push_back(card_html(card));
  }
  rules.push_back(examples_html(cards));
  Html summary = comparison.clauses.empty() ? "Nothing has changed."
                                            : "Clauses: " + report::tally(comparison.clauses) + ".";
  if (!comparison.given.empty()) summary += " The situation: " + situation_html(edition, comparison.given);
  return to_page(
      {.kicker = "What changed",
       .title = title_words(book_of(game)),
       .summary = summary,
       .legend = version_html("was", comparison.before) + version_html("now", comparison.after),
       .sections = {{element("span", "The rules"), rules},
                    {element("span", "What it means at the table"), rulings_html(edition, comparison)}}});
}

}  // namespace adjutant::sheet
