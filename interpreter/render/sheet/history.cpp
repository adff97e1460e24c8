#include "render/sheet/history.hpp"

#include <algorithm>
#include <memory>

#include "base/source/text.hpp"
#include "engines/compare/names.hpp"
#include "render/sheet/marks.hpp"

namespace adjutant::report {
namespace {

/// A to Z, then AA, AB…
std::string nth_letter(std::size_t place) {
  constexpr std::size_t alphabet = 26;
  const std::string last(1, static_cast<char>('A' + place % alphabet));
  return place < alphabet ? last : nth_letter(place / alphabet - 1) + last;
}

/// Null where those layers run only with a later one, which settles a conflict between them.
GamePtr version_of(const Game& game, const std::vector<std::size_t>& layers) {
  if (layers == game.rulebook().tops) return game.shared_from_this();
  try {
    return game.as_of(layers);
  } catch (const Refusal&) {
    return nullptr;
  }
}

/// Where the layers beneath it disagree, it is what they started from.
GamePtr version_beneath(const Game& game, std::size_t layer) {
  const std::vector<std::size_t>& beneath = game.stack().layers[layer].amends;
  if (beneath.empty()) return nullptr;
  const GamePtr found = version_of(game, beneath);
  return found ? found : version_beneath(game, beneath.front());
}

void keep_only_renames_of(std::size_t layer, std::vector<ClauseChange>& changes) {
  const auto is_its_rename = [&](const Revision* revision) {
    return revision->layer == layer && revision->amendment->verb == syntax::Amendment::Verb::rename;
  };
  for (ClauseChange& change : changes) {
    if (std::none_of(change.revisions.begin(), change.revisions.end(), is_its_rename)) change.old_id.clear();
  }
  std::erase_if(changes, [](const ClauseChange& change) {
    return change.sort == ClauseChange::Sort::renamed && change.old_id.empty();
  });
}

void mark_layer(Cards& cards, const Game& game, std::size_t layer, const Marking& marking) {
  const GamePtr old_game = version_beneath(game, layer);
  const GamePtr own_game = version_of(game, {layer});
  if (!old_game) return;
  // The cards go by the names that the top layer leaves.
  const GamePtr old_renamed = in_names_of(*old_game, game);
  const GamePtr own_renamed = in_names_of(own_game ? *own_game : game, game);
  const Vocabulary before(*old_renamed);
  const Vocabulary after(*own_renamed);
  std::vector<ClauseChange> all = diff_clauses(before.game(), after.game());
  keep_only_renames_of(layer, all);
  std::map<std::string, Changes> changes;
  for (const ClauseChange& change : all) {
    const Entry* entry = after.find(folded(change.declaration), change.is_type);
    const bool is_own = own_game || (entry != nullptr && entry->history.front().layer == layer) ||
                        std::any_of(change.revisions.begin(), change.revisions.end(),
                                    [&](const Revision* revision) { return revision->layer == layer; });
    if (is_own) changes[anchor_of(change.declaration, change.is_type, false)].push_back(&change);
  }
  for (const auto& [anchor, own] : changes) {
    const std::optional<Card> then = card_in(before, *own.front());
    const std::optional<Card> now = card_in(after, *own.front());
    for (const Entry& removed : game.rulebook().removed) {
      if (then && !now && anchor_of(removed) == anchor)
        cards.try_emplace(anchor, *then).first->second.entry = &removed;
    }
    const auto shown = cards.find(anchor);
    if (shown == cards.end()) continue;
    if (then && now) {
      mark_changes(shown->second, *then, *now, own, marking);
    } else {
      shown->second.head.marks.push_back(now ? marking.added() : marking.removed());
    }
    for (const ClauseChange* change : own) {
      for (const Revision* revision : change->revisions) {
        if (revision->layer == layer)
          add_reason(shown->second, part_of(*change), Provenance(game).of(*revision), marking.letter);
      }
    }
  }
}

}  // namespace

std::vector<std::pair<std::size_t, std::string>> letters_of(const Game& game) {
  std::vector<std::pair<std::size_t, std::string>> letters;
  for (const bool wants_errata : {true, false}) {
    for (const std::size_t place : game.rulebook().layers) {
      const Layer& layer = game.stack().layers[place];
      if (!layer.amends.empty() && (layer.header()->sort == syntax::Header::Sort::errata) == wants_errata)
        letters.emplace_back(place, nth_letter(letters.size()));
    }
  }
  return letters;
}

Cards cards_of(const Vocabulary& vocabulary, const std::vector<Chapter>& chapters) {
  Cards cards;
  for (const Chapter& chapter : chapters) {
    for (const Entry* entry : chapter.entries) {
      if (vocabulary.stands(*entry)) cards.emplace(anchor_of(*entry), card_of(vocabulary, *entry));
    }
  }
  return cards;
}

void mark_history(Cards& cards, const Game& game) {
  auto letters = letters_of(game);
  std::sort(letters.begin(), letters.end());
  for (const auto& [layer, letter] : letters) mark_layer(cards, game, layer, {letter});
}

}  // namespace adjutant::report
