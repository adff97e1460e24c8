#include "render/sheet/history.hpp"

#include <set>

#include "render/sheet/document.hpp"
#include "render/sheet/marks.hpp"
#include "render/sheet/terms.hpp"

namespace adjutant::sheet {
namespace {

/// A to Z, then AA, AB…
std::string nth_letter(std::size_t place) {
  constexpr std::size_t alphabet = 26;
  const std::string last(1, static_cast<char>('A' + place % alphabet));
  return place < alphabet ? last : nth_letter(place / alphabet - 1) + last;
}

}  // namespace

History::History(const Game& game) : game_(game), edition_(game) {
  // Errata come before the house rules that lie beside them.
  for (const bool wants_errata : {true, false}) {
    for (const std::size_t place : game.rulebook().layers) {
      const Layer& layer = game.stack().layers[place];
      if (!layer.amends.empty() && (layer.header()->sort == syntax::Header::Sort::errata) == wants_errata)
        letters_.emplace(place, nth_letter(letters_.size()));
    }
  }
}

std::string History::letter_of(std::size_t layer) const {
  return letters_.contains(layer) ? letters_.at(layer) : std::string();
}

const Edition* History::as_of(const std::vector<std::size_t>& layers) {
  const auto [version, is_new] = versions_.try_emplace(layers);
  try {
    if (is_new) version->second.emplace(game_.as_of(layers));
  } catch (const Refusal&) {
    return nullptr;
  }
  return version->second ? &version->second->edition : nullptr;
}

std::optional<Card> History::as_found_by(std::size_t layer, const Entry& entry) {
  const std::vector<std::size_t>& beneath = game_.stack().layers[layer].amends;
  if (const Edition* found = as_of(beneath)) return counterpart(*found, entry);
  // They disagree, so the old value is the one that they both started from.
  return beneath.empty() ? std::nullopt : as_found_by(beneath.front(), entry);
}

void History::credit(Card& card, const Revision& revision) const {
  report::Credit credit = report::Provenance(game_).of(revision);
  credit.layer = title_words(game_.stack().layers[revision.layer]);
  add_credit(card, credit, letter_of(revision.layer));
}

Card History::marked_card(const Entry& entry) {
  Card card = card_of(edition_, entry);
  std::set<std::size_t> layers;
  for (const Revision& revision : entry.history) {
    if (&revision == &entry.history.front()) continue;
    layers.insert(revision.layer);
    credit(card, revision);
  }
  for (const std::size_t layer : layers) {
    const Edition* version = as_of({layer});
    const std::optional<Card> before = as_found_by(layer, entry);
    const std::optional<Card> after = counterpart(version != nullptr ? *version : edition_, entry);
    if (before && after) {
      mark_changes(card, *before, *after, letter_of(layer));
    } else {
      card.head.marks.push_back({Mark::Sort::changed, letter_of(layer)});
    }
  }
  return card;
}

Card History::removed_card(const Entry& entry) const {
  const syntax::Declaration& declaration = *entry.declaration;
  Card card{.entry = &entry,
            .head = {.name = spaced(declaration.name.text),
                     .description = declaration.words.description,
                     .cite = declaration.words.cite.value_or(""),
                     .marks = {{Mark::Sort::removed, letter_of(entry.history.back().layer)}}}};
  credit(card, entry.history.back());
  return card;
}

}  // namespace adjutant::sheet
